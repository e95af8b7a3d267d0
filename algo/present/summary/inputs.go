package summary

import (
	"strings"

	"localitylab/algo/present/table"
	"localitylab/algo/report"
)

// Stages has a row for each level of an imported workflow.
func Stages(stages []report.Stage) table.Table {
	t := table.New(
		table.Number("Stage"), table.Text("Program"), table.Number("Tasks"), table.Number("Inputs"),
		table.Bytes("Size"), table.Text(""),
	)
	for _, stage := range stages {
		taken := ""
		if stage.Chosen {
			taken = "taken"
		}
		t.Add(stage.Number, stage.Name, stage.Tasks, stage.Objects, stage.Bytes, taken)
	}
	return t
}

// Given is the facts that a lesson's question rests on.
func Given(given report.Given) table.Table {
	t := table.New(table.Texts(given.Columns...)...)
	t.Title = "Given: " + strings.ToLower(strings.Join(given.Columns, ", "))
	for _, row := range given.Rows {
		t.AddText(row...)
	}
	return t
}
