package terraform

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/cronvet/cronvet/extractors"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxOperators bounds one expression, since the HCL parser recurses on each operator of a chain.
const maxOperators = 2000

// parse returns the syntax of an expression. The parser is slow, so it is shown each string, object and list as [] and
// blanks. Those are read when they are needed, and literalAt finds them.
func (n *node) parse() (hclsyntax.Expression, *extractors.Unparsed) {
	n.parseOnce.Do(func() {
		skeleton := []byte(n.text.Value)
		for i, literal := range n.children() {
			copy(skeleton[n.offsets[i]:], "[]"+strings.Repeat(" ", len(literal.text.Value)-len("[]")))
		}
		if n.fault != nil {
			n.parseErr = n.fault.Reason
			return
		}
		if countOperators(skeleton) > maxOperators {
			n.parseErr = fmt.Sprintf("an expression has more operators than the limit of %d", maxOperators)
			return
		}
		var problems hcl.Diagnostics
		if n.syntax, problems = hclsyntax.ParseExpression(skeleton, "", hcl.InitialPos); problems.HasErrors() {
			n.parseErr = "invalid HCL: " + strings.ToLower(problems[0].Summary)
		}
	})
	if n.parseErr != "" {
		return nil, &extractors.Unparsed{At: n.text.Span(), Reason: n.parseErr}
	}
	return n.syntax, nil
}

func countOperators(skeleton []byte) int {
	count := -bytes.Count(skeleton, []byte("[]"))
	for _, c := range skeleton {
		if strings.IndexByte("!-+*/%?&|<>=[", c) >= 0 {
			count++
		}
	}
	return count
}

// literalAt returns the string, object or list that a piece of the node's syntax stands for, or nil.
func (n *node) literalAt(expr hclsyntax.Expression) *node {
	if index, found := slices.BinarySearch(n.offsets, expr.Range().Start.Byte); found {
		return n.nodes[index]
	}
	return nil
}

// textOf returns a piece of the node's syntax as it is written.
func (n *node) textOf(expr hclsyntax.Expression) extractors.Text {
	start, end := expr.Range().Start.Byte, expr.Range().End.Byte
	if index, found := slices.BinarySearch(n.offsets, end-len("[]")); found {
		end = n.offsets[index] + len(n.nodes[index].text.Value)
	}
	return n.text.Slice(start, end)
}
