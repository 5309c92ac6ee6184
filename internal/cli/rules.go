package cli

import (
	"github.com/spf13/cobra"

	"github.com/cronvet/cronvet/internal/config"
	"github.com/cronvet/cronvet/reporters"
	"github.com/cronvet/cronvet/rules"
)

func newRulesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "rules [ID]",
		Short:             "List the rules, or show one rule's page",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: offering(config.RuleIDs),
	}
	o := newOutputOptions(command, "text", "json")
	command.RunE = func(command *cobra.Command, ids []string) error {
		shown := rules.All()
		if len(ids) == 1 {
			rule, err := config.LookupRule(ids[0])
			if err != nil {
				return err
			}
			shown = []*rules.Rule{rule}
		}
		return o.print(command, func(p *reporters.Printer) {
			switch {
			case o.format.value == "json":
				reporters.RulesJSON(p, shown)
			case len(ids) == 1:
				reporters.Rule(p, shown[0])
			default:
				reporters.Rules(p, shown)
			}
		})
	}
	return command
}
