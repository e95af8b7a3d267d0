package share

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
)

// The panels that an embed may show.
const (
	Metrics  = "metrics"
	Topology = "topology"
	Workload = "workload"
	Timeline = "timeline"
	Why      = "why"
)

var (
	panels = []ui.Option{
		{Value: Metrics, Label: "Results"},
		{Value: Topology, Label: "Topology"},
		{Value: Workload, Label: "Workload"},
		{Value: Timeline, Label: "Timeline"},
		{Value: Why, Label: "Explanations"},
	}
	controls = []ui.Option{
		{Value: string(state.MoveClock), Label: "Play and step"},
		{Value: string(state.ChooseScheduler), Label: "Choose the scheduler"},
		{Value: string(state.FailNodes), Label: "Fail nodes"},
		{Value: string(state.EditScenario), Label: "Edit the scenario"},
	}
)

// Layout is the lecturer's choice of what an embed shows, and what its readers may change.
type Layout struct {
	Panels, Controls []string
}

func defaultLayout() Layout {
	return Layout{
		Panels:   []string{Metrics, Topology, Timeline, Why},
		Controls: []string{string(state.MoveClock), string(state.ChooseScheduler)},
	}
}

// LinkedLayout is the layout that the address asks for.
func LinkedLayout() Layout {
	l := defaultLayout()
	if list := route.Get("panels"); list != "" {
		l.Panels = strings.Split(list, ",")
	}
	if list := route.Get("controls"); list != "" {
		l.Controls = strings.Split(list, ",")
	}
	return l
}

// Shows reports whether a panel is among those chosen.
func (l Layout) Shows(panel string) bool {
	return slices.Contains(l.Panels, panel)
}

// Locked lists the controls that are not offered.
func (l Layout) Locked() []state.Control {
	var locked []state.Control
	for _, control := range controls {
		if !slices.Contains(l.Controls, control.Value) {
			locked = append(locked, state.Control(control.Value))
		}
	}
	return locked
}

func (l Layout) values() url.Values {
	list := func(words []string) []string { return []string{cmp.Or(strings.Join(words, ","), "none")} }
	return url.Values{"panels": list(l.Panels), "controls": list(l.Controls)}
}
