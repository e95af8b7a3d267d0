// Package viewport holds what the page and a Gantt chart tell each other, so that the page need not link the chart.
package viewport

import (
	"localitylab/algo/present/plot"
	"localitylab/algo/report"
)

// Window is the part of a run that a Gantt chart shows, and the room that it has.
type Window struct {
	Time  plot.Range `json:"time"`
	Lanes plot.Range `json:"lanes"` // a lane is one slot of a host
	Width float64    `json:"width"`
	// Height is the most that the picture should take. It takes more if that leaves the lanes too little.
	Height float64 `json:"height"`
	// Until lengthens the time axis, so that two runs can share it.
	Until    float64      `json:"until"`
	Selected report.Event `json:"selected"`
	Reveal   bool         `json:"reveal"` // move the window to Selected if that is out of view
	// Whole is for a file: the picture grows past Width and Height, so that no label is cut or left out.
	Whole bool `json:"whole,omitzero"`
}

// Timeline is where a Gantt chart put things, so that the page can pan it and draw a clock's hand on it.
type Timeline struct {
	Time     plot.Range `json:"time"`
	Lanes    plot.Range `json:"lanes"`
	End      float64    `json:"end"`   // of the run
	Until    float64    `json:"until"` // the end of the whole time axis
	AllLanes float64    `json:"allLanes"`
	// FewestLanes is how many lanes are in view when they are as tall as they get.
	FewestLanes float64    `json:"fewestLanes"`
	LaneArea    plot.Box   `json:"laneArea"`
	Bottom      float64    `json:"bottom"`    // of the links' strips
	Selection   []plot.Box `json:"selection"` // the outlines of what is selected
}

// Clamp brings ranges of time and of lanes within the run.
func (t *Timeline) Clamp(time, lanes plot.Range) (plot.Range, plot.Range) {
	const deepestZoom = 1e7
	return time.Within(t.Until, t.Until/deepestZoom), lanes.Within(t.AllLanes, t.FewestLanes)
}
