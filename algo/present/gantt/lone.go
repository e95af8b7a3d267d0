package gantt

import (
	"slices"

	"localitylab/algo/analysis/replay"
	"localitylab/algo/present/plot"
	"localitylab/algo/trace"
)

// Among lanes of a pixel or two, a few attempts that run while all else is idle would hardly show, though they
// decide the makespan. They are drawn larger, over the idle lanes around them.
const (
	mostAlone   = 5  // attempts at one time
	mostLone    = 12 // in a picture
	loneSamples = 24 // the times in view at which attempts are counted
	loneHeight  = 15 // pixels
	leastLone   = 24 // pixels of width
)

// loneBar is the part of an attempt during which it is drawn larger.
type loneBar struct {
	attempt int32
	box     plot.Box
}

func (c *Chart) loneBars(rows []row) (bars []loneBar) {
	if c.laneHeight() >= minBarHeight {
		return nil
	}
	var seen []int32
	for sample := loneSamples - 1; sample >= 0 && len(bars) < mostLone; sample-- { // the last matter most
		time := c.Time.From + c.Time.Span()*(float64(sample)+0.5)/loneSamples
		alone := c.aloneAt(time)
		for _, attempt := range alone {
			if slices.Contains(seen, attempt) {
				continue
			}
			seen = append(seen, attempt)
			if b, fits := c.loneBox(attempt, time, alone, rows, bars); fits {
				bars = append(bars, loneBar{attempt, b})
			}
		}
	}
	return bars
}

// aloneAt returns the attempts that run in the lanes in view at a time, unless they are many.
func (c *Chart) aloneAt(time float64) (running []int32) {
	for i := int(c.Lanes.From); float64(i) < c.Lanes.To && i < len(c.r.Lanes); i++ {
		running = append(running, c.r.Between(c.r.Lanes[i].Attempts, time, time)...)
		if len(running) > mostAlone {
			return nil
		}
	}
	return running
}

// loneBox finds room around a time, near an attempt's lane, that is clear of other attempts and of the bars so far.
func (c *Chart) loneBox(attempt int32, time float64, alone []int32, rows []row, bars []loneBar) (plot.Box, bool) {
	all := c.r.Trace.Attempts
	middle := c.y.Pixel(float64(c.r.LaneOf(attempt)) + 0.5)
	for _, shift := range []float64{0, 1, -1, 2, -2, 3, -3, 4, -4} {
		top := min(max(middle-loneHeight/2+shift*(loneHeight+1), c.y.From), c.y.To-loneHeight)
		from, to := all[attempt].Start, all[attempt].End
		for _, row := range rows {
			if row.bottom <= top || row.top >= top+loneHeight {
				continue
			}
			if before := c.r.Between(row.Attempts, from, time); len(before) > 0 {
				if last := before[len(before)-1]; !slices.Contains(alone, last) {
					from = all[last].End
				}
			}
			if after := c.r.Between(row.Attempts, time, to); len(after) > 0 && !slices.Contains(alone, after[0]) {
				to = all[after[0]].Start
			}
		}
		b := c.box(from, to, top, top+loneHeight)
		covers := func(other loneBar) bool {
			o := other.box
			return o.X+1 < b.X+b.W && b.X+1 < o.X+o.W && o.Y < b.Y+b.H && b.Y < o.Y+o.H
		}
		if !slices.ContainsFunc(bars, covers) {
			return b, b.W >= leastLone
		}
	}
	return plot.Box{}, false
}

func (c *Chart) drawLone(p *plot.Picture, bars []loneBar) {
	for _, bar := range bars {
		p.Rect(bar.box, plot.Style{Fill: plot.Surface})
	}
	for _, bar := range bars {
		a := &c.r.Trace.Attempts[bar.attempt]
		name := c.r.Model.Tasks[a.Task].Name
		placed := name + " on " + c.names.Short(c.r.Model.Nodes[a.Host].Name)
		if barFont.Width(placed)+2*markerRoom <= bar.box.W {
			name = placed
		}
		if !c.drawBar(p, bar.attempt, bar.box, name) && c.whole {
			p.Omit("Drawn larger", placed)
		}
	}
}

// fetchWidth returns how much of a box that shows an attempt is spent fetching.
func (c *Chart) fetchWidth(a *trace.Attempt, b plot.Box) float64 {
	if a.Ready == a.Start {
		return 0
	}
	return min(max(c.x.Pixel(replay.FetchEnd(a))-b.X, 0), b.W)
}
