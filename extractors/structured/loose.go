package structured

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cronvet/cronvet/extractors"
	"github.com/cronvet/cronvet/extractors/shape"
	"github.com/cronvet/cronvet/extractors/tree"
)

// readLoose notes the schedules under a root that no row has accounted for.
func (r *reader) readLoose(root *tree.Node) {
	if root.Get("kind").Value() != "CustomResourceDefinition" && cmp.Or(root.Get("openapi"), root.Get("swagger")) == nil {
		r.walk(root, nil)
	}
}

// walk visits each value where it is written, and not again through an alias. The trail holds the names that lead there.
func (r *reader) walk(node *tree.Node, trail []string) {
	var previous *tree.Node
	for key, child := range node.Children() {
		name := key.Value()
		switch {
		case key == nil && strings.HasPrefix(previous.Value(), "-") && !strings.Contains(previous.Value(), "="):
			name = strings.TrimLeft(previous.Value(), "-") // a flag, and then its value
		case key == nil:
			name = itemName(child)
		}
		if previous = child; child.Parent != node || r.read[child] || isIllustration(name) && key != nil {
			continue
		}
		below := trail
		if name != "" {
			below = append(trail, name)
		}
		if call, _ := function(child); child.Is(tree.Scalar) {
			r.readScalar(child, below)
		} else if call != "Join" && call != "Sub" || !r.readAssembled(child, below) {
			r.walk(child, below)
		}
	}
}

// isIllustration reports whether what lies under a key describes or tests values, and sets none.
func isIllustration(key string) bool {
	switch key {
	case "description", "Description", "example", "examples", "openAPIV3Schema", "AllowedValues", "enum", "status",
		"asserts", "alm-examples", "kubectl.kubernetes.io/last-applied-configuration":
		return true
	}
	return false
}

func (r *reader) readScalar(node *tree.Node, trail []string) {
	switch value := node.Value(); {
	case !holdsShape(value) && !shape.Is(value):
	case shape.Is(value):
		r.guess(node, node.Text().TrimSpace(), withPatchPath(node, trail))
	case isJoinedList(value):
		text, at := node.Text(), 0
		for _, length := range joinedLengths(value) {
			r.guess(node, text.Slice(at, at+length).TrimSpace(), trail)
			at += length + 1
		}
	default:
		r.readText(node, node.Text(), trail)
	}
}

// withPatchPath names the value of a JSON patch after the key that it sets.
func withPatchPath(node *tree.Node, trail []string) []string {
	if node.Parent.Get("op") == nil {
		return trail
	}
	return strings.Split(strings.TrimPrefix(node.Parent.Get("path").Value(), "/"), "/")
}

func isJoinedList(value string) bool { return joinedLengths(value) != nil }

// joinedLengths splits a value that is two schedules with a separator between, which some applications take.
func joinedLengths(value string) []int {
	const maxLength = 200
	for at := range min(len(value), maxLength) {
		if (value[at] == ',' || value[at] == ';') && shape.Is(value[:at]) && shape.Is(value[at+1:]) &&
			len(strings.Fields(value[:at])) == len(strings.Fields(value[at+1:])) {
			return []int{at, len(value) - at - 1}
		}
	}
	return nil
}

// guess notes an expression, which is all or part of a node's value, if the names that lead to it bear that out.
func (r *reader) guess(node *tree.Node, expression extractors.Text, trail []string) {
	use, ok := shape.Guess(strings.Join(trail, "."), expression.Value)
	if !ok {
		return
	}
	use.At = expression.Span()
	for _, name := range slices.Backward(trail) {
		if !slices.Contains(plainNames, strings.ToLower(name)) {
			use.Remarks = nameRemark(name, name != trail[len(trail)-1] && r.countShaped(node.Parent) > 1)
			break
		}
	}
	if expression.Value[0] == '*' && shape.Mentions(use.Name, "window", "renovate") {
		use.Window.Role = extractors.OpensWindow // a star for the minute may be how it marks a stretch of time
	}
	siblings := node.Parent
	if siblings.Is(tree.List) {
		siblings = siblings.Parent
	}
	for _, key := range zoneKeys {
		if zone := siblings.Get(key); zone.Value() != "" && isAbout(siblings, trail) {
			use.Zone.Name = knownText(zone)
			use.Zone.Unresolved = use.Zone.Name.IsZero()
		}
	}
	use.Off = slices.ContainsFunc([]string{"suspend", "suspended", "paused"}, func(key string) bool {
		return siblings.Get(key).Value() == "true"
	})
	r.addSite(node, expression, use)
}

// plainNames say that a value is a schedule, and nothing of its job.
var plainNames = []string{"schedule", "schedules", "cron", "cronjob", "expression", "value", "default", "spec"}

// isAbout reports whether a map's zone is that of its schedule, and not of a container or a whole application.
func isAbout(siblings *tree.Node, trail []string) bool {
	return siblings.Get("image") == nil && siblings.Parent != nil ||
		len(trail) > 0 && slices.Contains(plainNames, strings.ToLower(trail[len(trail)-1]))
}
