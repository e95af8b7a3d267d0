// Package timeline lets a run be watched: the controls of its clock, and a Gantt chart that zooms.
// A worker lays the chart out, so the page only ever holds what is in view.
package timeline

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/app/state"
)

// View is the controls and the chart of a State's run.
type View struct {
	app.Compo
	State *state.State
}

// Render implements app.Composer.
func (v *View) Render() app.UI {
	return app.Div().Class("timeline", Scope).Body(
		&Chart{State: v.State, Head: func() app.UI { return &Controls{State: v.State} }},
	)
}

// Scope is the class of an element within which the keys of the Controls inside it work.
const Scope = "timeline-scope"

// Selected returns the attempt or the transfer that is selected, if one is.
func Selected(s *state.State) report.Event {
	switch selection := s.Selection(); selection.Kind {
	case state.Attempt:
		return report.Event{Kind: report.AttemptEvent, Index: int32(selection.Index)}
	case state.Transfer:
		return report.Event{Kind: report.TransferEvent, Index: int32(selection.Index)}
	}
	return report.Event{}
}

// Select selects an attempt or a transfer, or nothing.
func Select(s *state.State, e report.Event) {
	kinds := map[report.EventKind]state.Kind{report.AttemptEvent: state.Attempt, report.TransferEvent: state.Transfer}
	s.Select(state.Selection{Kind: kinds[e.Kind], Index: int(e.Index)})
}
