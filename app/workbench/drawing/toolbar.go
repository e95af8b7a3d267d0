package drawing

import (
	"cmp"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/summary"
	"localitylab/algo/units"
	"localitylab/app/ui"
)

// Toolbar is the row above a drawing area: its own tools, the switch to its table, and its exports.
func Toolbar(tools []app.UI, tabular bool, show func(tabular bool), exports []ui.Item) app.UI {
	return app.Div().Class("drawing-tools").Body(
		app.Div().Class("row grow").Body(tools...),
		ui.IconButton("table", "Show as a table", func(app.Context) { show(!tabular) }).Aria("pressed", tabular),
		&ui.Menu{Icon: "download", Label: "Save the picture", HideLabel: true, Items: exports},
	)
}

// FileName names a saved picture of the area.
func (a *Area) FileName() string {
	return cmp.Or(a.ViewModel.State.Scenario().Name, "Scenario") + " " + strings.ToLower(a.Label)
}

// Captioned puts under a file's picture what it shows: the scenario and, if that has run, the run and the moment.
func (a *Area) Captioned(p *plot.Picture) *plot.Picture {
	s := a.ViewModel.State
	if run := s.Run().Result; run != nil {
		return p.Captioned("", summary.Settings(s.Scenario(), run)+" Shown at "+units.FormatSeconds(s.Moment())+".")
	}
	return p.Captioned("", summary.Settings(s.Scenario()))
}
