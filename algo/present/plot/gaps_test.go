package plot

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestALineHasAGapAtEachLabel(t *testing.T) {
	p := &Picture{}
	font := Font{Size: 12, Anchor: Middle} // capitals of 9 pixels, so gaps of 12
	p.Text(50, 60, "second", font)
	p.Text(50, 20, "first", font)
	p.Text(50, 100, "corner", font)
	p.Line(Style{Stroke: Ink}, Point{0, 0}, Point{50, 0}, Point{50, 100}, Point{50, 200})
	p.Line(Style{Stroke: Ink}, Point{200, 0}, Point{200, 100})
	p.BreakLinesAtLabels()

	var got [][]Point
	for _, s := range p.Shapes[3:] {
		got = append(got, s.Points)
	}
	want := [][]Point{
		{{0, 0}, {50, 0}, {50, 14}}, {{50, 26}, {50, 54}}, {{50, 66}, {50, 94}}, {{50, 106}, {50, 200}},
		{{200, 0}, {200, 100}},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Error(diff)
	}
}
