package gantt

import (
	"math"

	"localitylab/algo/analysis/replay"
	"localitylab/algo/present/plot"
	"localitylab/algo/trace"
	"localitylab/algo/units"
)

// drawRaster draws each row as a line of pixels.
func (c *Chart) drawRaster(p *plot.Picture, rows []row) {
	columns := int(c.LaneArea.W)
	raster := &plot.Raster{Columns: columns, Rows: int(c.LaneArea.H)}
	raster.Cells = make([]plot.Colour, columns*raster.Rows)
	line := func(y int) []plot.Colour { return raster.Cells[y*columns : (y+1)*columns] }
	for _, row := range rows {
		top, bottom := int(math.Round(row.top-c.y.From)), int(math.Round(row.bottom-c.y.From))
		if top == bottom {
			continue
		}
		if bottom-top >= minBarHeight {
			bottom-- // a gap between lanes
		}
		c.paintRow(line(top), row)
		for y := top + 1; y < bottom; y++ {
			copy(line(y), line(top))
		}
	}
	p.Raster(c.LaneArea, raster)
	if stride := c.stride(); stride > 1 && !c.whole {
		p.Text(2, rulerHeight/2-1, "1 in "+units.FormatCount(stride), plot.Font{Size: plot.LeastFontSize, Colour: plot.Muted})
		p.Target(plot.Box{W: c.LaneArea.X, H: rulerHeight}, "",
			"Of every "+units.Plural(stride,
				"slot")+", the one that ends last is drawn. Zoom in on the hosts to see all.")
	}
}

func (c *Chart) paintRow(cells []plot.Colour, row row) {
	perSecond := float64(len(cells)) / c.Time.Span()
	column := func(time float64) int {
		return int(max(0, min(float64(len(cells)), (time-c.Time.From)*perSecond+0.5)))
	}
	paint := func(from, to int, colour plot.Colour) {
		for x := from; x < to; x++ {
			cells[x] = colour
		}
	}
	for _, o := range c.r.Outages(row.Host) {
		paint(column(o.At), column(o.Until), plot.DangerSoft)
	}
	for rest := c.r.Between(row.Attempts, c.Time.From, c.Time.To); len(rest) > 0; {
		a := &c.r.Trace.Attempts[rest[0]]
		rest = rest[1:]
		start := min(column(a.Start), len(cells)-1)
		end := max(column(a.End), start+1)
		switch {
		case end-start > 5 && a.End < c.Time.To && c.laneHeight() >= 2:
			end-- // a gap between attempts
		case column(a.End) <= start:
			// skip the others in this pixel
			rest = c.r.Between(rest, c.Time.From+(float64(end)-0.5)/perSecond, c.Time.To)
		}
		if a.Outcome != trace.Done {
			paint(start, end, wasteColours[a.Outcome])
			continue
		}
		ready := max(start, min(column(replay.FetchEnd(a)), end))
		paint(start, ready, plot.Border)
		paint(ready, end, colourOf(a.Locality))
	}
}
