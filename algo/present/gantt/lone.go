package gantt

import (
	"math"
	"slices"

	"localitylab/algo/analysis/replay"
	"localitylab/algo/present/plot"
	"localitylab/algo/trace"
)

// Among lanes of a pixel or two, a few attempts that run while all else is idle would hardly show, though they
// decide the makespan. They are drawn larger, over the idle lanes of their rack or site.
const (
	mostAlone    = 5  // attempts at one time
	mostLone     = 12 // in a picture
	loneSamples  = 24 // the times in view at which attempts are counted
	loneHeight   = 15 // pixels
	thinnestLone = 3  // pixels
	tagHeight    = 13 // pixels
	leastLone    = 24 // pixels of width
)

// loneBar is the part of an attempt during which it is drawn larger.
type loneBar struct {
	attempt int32
	box     plot.Box
	tag     plot.Box // holds its name, if the bar is too thin to; may be empty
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
				bars = append(bars, loneBar{attempt: attempt, box: b})
			}
		}
	}
	for i := range bars {
		bars[i].tag = c.tagFor(bars[i], bars)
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

// groupHeights returns the top and the bottom of what is in view of the rack or site that has a lane.
func (c *Chart) groupHeights(lane int) (top, bottom float64) {
	lanes := c.r.Lanes
	group := c.group(lanes[lane].Host)
	first, last := lane, lane
	for first > 0 && c.group(lanes[first-1].Host) == group {
		first--
	}
	for last+1 < len(lanes) && c.group(lanes[last+1].Host) == group {
		last++
	}
	return c.laneY(first), c.laneY(last + 1)
}

// loneTops returns a height for an attempt's bar, and the places that it may take, the nearest to its lane first.
// They are beside its own rack or site, whose height it shares with the others that run there.
func (c *Chart) loneTops(attempt int32, alone []int32) (height float64, tops []float64) {
	middle := func(attempt int32) float64 { return c.y.Pixel(float64(c.r.LaneOf(attempt)) + 0.5) }
	top, bottom := c.groupHeights(c.r.LaneOf(attempt))
	sharing := 0.0
	for _, other := range alone {
		if other == attempt || middle(other) > top && middle(other) < bottom {
			sharing++
		}
	}
	places := max(sharing, math.Floor((bottom-top)/loneHeight))
	step := (bottom - top) / places
	height = min(max(step, thinnestLone), loneHeight)
	own := min(max(math.Floor((middle(attempt)-top)/step), 0), places-1)
	for _, shift := range []float64{0, 1, -1, 2, -2, 3, -3, 4, -4} {
		if place := own + shift; place >= 0 && place < places {
			tops = append(tops, top+float64((place+0.5)*step)-height/2)
		}
	}
	return height, tops
}

// loneBox finds room around a time, near an attempt's lane, that is clear of other attempts and of the bars so far.
func (c *Chart) loneBox(attempt int32, time float64, alone []int32, rows []row, bars []loneBar) (plot.Box, bool) {
	all := c.r.Trace.Attempts
	height, tops := c.loneTops(attempt, alone)
	for _, top := range tops {
		from, to := all[attempt].Start, all[attempt].End
		for _, row := range rows {
			if row.bottom <= top || row.top >= top+height {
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
		b := c.box(from, to, top, top+height)
		if !slices.ContainsFunc(bars, func(other loneBar) bool { return covers(b, other.box) }) {
			return b, b.W >= leastLone
		}
	}
	return plot.Box{}, false
}

// covers allows for the pixel by which neighbours may overlap.
func covers(a, b plot.Box) bool {
	return a.X+1 < b.X+b.W && b.X+1 < a.X+a.W && a.Y+1 < b.Y+b.H && b.Y+1 < a.Y+a.H
}

// tagFor finds room for the name of a bar that is too thin to hold it: on the bar, after the tags so far.
func (c *Chart) tagFor(bar loneBar, bars []loneBar) plot.Box {
	const gap = 6 // pixels
	if bar.box.H >= barFont.Size {
		return plot.Box{}
	}
	tag := plot.Box{X: bar.box.X + gap, W: barFont.Width(c.placedName(bar.attempt)) + gap, H: tagHeight}
	tag.Y = min(max(bar.box.Y+(bar.box.H-tag.H)/2, c.y.From), c.y.To-tag.H)
	for ; tag.X+tag.W <= bar.box.X+bar.box.W; tag.X += gap {
		around := plot.Box{X: tag.X - gap, Y: tag.Y - 1, W: tag.W + 2*gap, H: tag.H + 2}
		hides := func(other loneBar) bool {
			return covers(around, other.tag) || other.box.H >= barFont.Size && covers(tag, other.box)
		}
		if !slices.ContainsFunc(bars, hides) {
			return tag
		}
	}
	return plot.Box{}
}

// loneAt returns the attempt whose tag is at a point, or else whose bar is.
func (c *Chart) loneAt(at plot.Point) (attempt int32, found bool) {
	for _, bar := range c.lone {
		if bar.tag.W > 0 && bar.tag.Contains(at.X, at.Y) {
			return bar.attempt, true
		}
		if !found && bar.box.Contains(at.X, at.Y) {
			attempt, found = bar.attempt, true
		}
	}
	return attempt, found
}

func (c *Chart) placedName(attempt int32) string {
	a := &c.r.Trace.Attempts[attempt]
	return c.r.Model.Tasks[a.Task].Name + " on " + c.names.Short(c.r.Model.Nodes[a.Host].Name)
}

func (c *Chart) drawLone(p *plot.Picture, bars []loneBar) {
	for _, bar := range bars {
		p.Rect(bar.box, plot.Style{Fill: plot.Surface})
	}
	for _, bar := range bars {
		name := c.placedName(bar.attempt)
		if barFont.Width(name)+2*markerRoom > bar.box.W {
			name = c.r.Model.Tasks[c.r.Trace.Attempts[bar.attempt].Task].Name
		}
		box := bar.box
		if box.H > thinnestLone && box.H < barFont.Size {
			box.H-- // a gap between bars
		}
		if !c.drawBar(p, bar.attempt, box, name) && bar.tag.W == 0 && c.whole {
			p.Omit("Drawn larger", c.placedName(bar.attempt))
		}
	}
}

func (c *Chart) drawTags(p *plot.Picture) {
	for _, bar := range c.lone {
		if tag := bar.tag; tag.W > 0 {
			p.Rect(tag, plot.Style{Fill: plot.Surface, Stroke: plot.Border, Radius: 2})
			p.Text(tag.X+3, tag.Y+tag.H/2, c.placedName(bar.attempt), barFont)
			p.Target(tag, "attempt", c.tip(bar.attempt))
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
