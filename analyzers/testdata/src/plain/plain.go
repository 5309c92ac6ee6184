package plain

// cronvet:ignore day-or nothing here is a schedule // want `\[unused-ignore\]`
const day = 24 * 60 * 60
