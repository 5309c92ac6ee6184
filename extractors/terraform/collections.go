package terraform

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// collectionFunction returns a function on lists or objects, and how many arguments it needs.
func (s scope) collectionFunction(name string) (f func([]option) value, arguments int) {
	switch name {
	case "toset", "keys", "values", "flatten", "compact":
		return func(a []option) value { return s.relist(name, a[0]) }, 1
	case "length":
		return s.length, 1
	case "contains":
		return s.contains, 2
	case "zipmap":
		return s.zipmap, 2
	case "one":
		return func(a []option) value { return a[0].get("0") }, 1
	}
	return nil, 0
}

// openMembers returns the members of a collection. One that is not known has one member, of which nothing is.
func (o option) openMembers() []member {
	if o.kind == unknownKind {
		return []member{o.unknownMember()}
	}
	if o.collection == nil {
		return nil
	}
	return o.members
}

func (o option) unknownMember() member {
	return member{when: guard{{o.reason, "has members"}}, value: constant(o.alone())}
}

// pooled returns the members of every option of a value, each under its guard.
func (s scope) pooled(v value) []member {
	var pool []member
	for _, o := range v {
		members := o.openMembers()
		if !s.spend(len(members)) {
			return nil
		}
		for _, m := range members {
			var possible bool
			if m.when, possible = o.when.and(m.when); possible {
				pool = append(pool, m)
			}
		}
	}
	return pool
}

// maxVariants bounds the options of a merge or a concat. Past it they are pooled in one, which loses no member, but no
// longer tells which overrides which.
const maxVariants = 32

// gather evaluates merge and concat.
func (s scope) gather(kind kind, arguments []value, expand bool) value {
	if expand {
		last := len(arguments) - 1
		for _, m := range s.pooled(arguments[last]) {
			arguments = append(arguments, m.value().under(m.when))
		}
		arguments = slices.Delete(arguments, last, last+1)
	}
	variants := 1
	for i, argument := range arguments {
		if count := len(argument.real()); count > 0 && variants*count <= maxVariants {
			variants *= count
		} else {
			arguments[i] = collect(kind, s.node, s.pooled(argument))
		}
	}
	return s.combine(arguments, func(options []option) value {
		var members []member
		for _, o := range options {
			if s.spend(len(o.openMembers())) {
				members = append(members, o.openMembers()...)
			}
		}
		if kind == objectKind {
			members = withoutOverridden(members)
		}
		return collect(kind, s.node, members)
	})
}

func withoutOverridden(members []member) []member {
	last := make(map[string]int, len(members))
	for i, m := range members {
		if len(m.when) == 0 && !m.key.IsZero() {
			last[m.key.Value] = i
		}
	}
	kept := members[:0]
	for i, m := range members {
		if i >= last[m.key.Value] {
			kept = append(kept, m)
		}
	}
	return kept
}

// relist evaluates the functions that make a list out of the members of a collection.
func (s scope) relist(name string, o option) value {
	if o.collection == nil || !s.spend(len(o.members)) {
		return absent
	}
	if name == "flatten" {
		return collect(listKind, s.node, s.flatten(o.alone()))
	}
	members := slices.Clone(o.members)
	if name == "keys" || name == "values" {
		slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.key.Value, b.key.Value) })
	}
	var listed []member
	for _, m := range members {
		item := member{when: m.when, value: m.value}
		switch name {
		case "toset": // in a set, each element is its own key
			listed = append(listed, keysOf(m.value(), item)...)
			continue
		case "keys":
			item.value = constant(m.keyValue(s.node))
		case "compact":
			if !slices.ContainsFunc(m.value().real(), func(o option) bool { return !isEmpty(o) }) {
				continue
			}
		}
		listed = append(listed, item)
	}
	return collect(listKind, s.node, listed)
}

func (s scope) zipmap(lists []option) value {
	keys, values := lists[0], lists[1]
	if !keys.isExact() || !values.isExact() || len(keys.members) != len(values.members) || !s.spend(len(keys.members)) {
		return unevaluated(s.node, "zipmap() of lists that may differ in length")
	}
	var members []member
	for i, key := range keys.members {
		members = append(members, keysOf(key.value(), member{value: values.members[i].value})...)
	}
	return collect(objectKind, s.node, members)
}

func (s scope) flatten(lists value) []member {
	s.depth++
	defer func() { s.depth-- }()
	var flat []member
	for _, m := range s.pooled(lists) {
		var nested, plain value
		for _, o := range m.value().under(m.when) {
			if o.kind == listKind {
				nested = append(nested, o)
			} else if o.kind != supposedKind {
				plain = append(plain, o)
			}
		}
		if plain != nil {
			flat = append(flat, member{when: m.when, value: constant(plain)})
		}
		flat = append(flat, s.flatten(nested)...)
	}
	return flat
}

func (s scope) length(arguments []option) value {
	switch o := arguments[0]; {
	case o.kind == scalarKind:
		return computed(s.node, strconv.Itoa(utf8.RuneCountInString(o.text.Value)))
	case o.isExact():
		return computed(s.node, strconv.Itoa(len(o.members)))
	default:
		return o.opaque()
	}
}

func (s scope) contains(arguments []option) value {
	list, wanted := arguments[0], arguments[1]
	if !list.isExact() || !s.spend(len(list.members)) {
		return list.opaque()
	}
	result := boolean(s.node, false)
	for _, m := range list.members {
		switch item := m.value(); {
		case len(item) != 1 || item[0].isUnknown():
			result = list.opaque()
		case item[0].text.Value == wanted.text.Value:
			return boolean(s.node, true)
		}
	}
	return result
}

// element is an index that wraps round.
func (s scope) element(lists, indexes value, indexSource string) value {
	return s.each(lists, func(list option) value {
		return s.each(indexes, func(index option) value {
			if number, err := strconv.Atoi(index.text.Value); err == nil && list.kind == listKind && len(list.members) > 0 {
				return list.get(strconv.Itoa(number % len(list.members)))
			}
			return s.index(list.alone(), index.alone(), indexSource)
		})
	})
}
