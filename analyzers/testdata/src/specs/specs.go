package specs

const Midday = "0 12 * *"
