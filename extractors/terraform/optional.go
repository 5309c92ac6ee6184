package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// withDefaults fills in what the type of a variable gives its optional attributes: optional(string, "rate(1 day)").
func (s scope) withDefaults(v value, typeNode *node) value {
	if typeNode == nil || typeNode.form != expressionForm || !strings.Contains(typeNode.text.Value, "optional") {
		return v
	}
	s.node = typeNode
	return s.conform(v, typeNode.parse().syntax) // a type that does not parse gives no defaults
}

func (s scope) conform(v value, typeSyntax hclsyntax.Expression) value {
	call, isCall := typeSyntax.(*hclsyntax.FunctionCallExpr)
	if !isCall || len(call.Args) == 0 {
		return v
	}
	switch inner := call.Args[0]; call.Name {
	case "optional":
		fallback := func() value { return value{{kind: nullKind, home: s.node}} }
		if len(call.Args) > 1 {
			fallback = func() value { return s.eval(call.Args[1]) }
		}
		return s.conform(s.firstOf([]func() value{constant(v), fallback}, isUnset), inner)
	case "object":
		return s.each(v, func(o option) value { return s.conformObject(o, s.node.literalAt(inner)) })
	case "map", "list", "set":
		return s.each(v, func(o option) value { return s.conformMembers(o, inner) })
	}
	return v
}

func isUnset(o option) bool { return o.kind <= nullKind }

func (s scope) conformObject(o option, attributes *node) value {
	if attributes == nil || o.kind != objectKind && o.kind != unknownKind || !s.spend(len(attributes.children())) {
		return o.alone()
	}
	members := make([]member, 0, len(attributes.children()))
	for _, attribute := range attributes.children() {
		members = append(members, member{
			key:   attribute.keyText(),
			value: lazy(attribute, func() value { return s.withDefaults(o.get(attribute.key), attribute) }),
		})
	}
	return collect(objectKind, attributes, members)
}

func (s scope) conformMembers(o option, memberType hclsyntax.Expression) value {
	kind, members := o.kind, o.openMembers()
	if o.kind == unknownKind {
		kind = objectKind
	} else if o.collection == nil {
		return o.alone()
	}
	members = slices.Clone(members)
	s.spend(len(members))
	for i, m := range members {
		members[i].value = lazy(s.node, func() value { return s.conform(m.value(), memberType) })
	}
	return collect(kind, s.node, members)
}
