package assignment_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"localitylab/algo/joint"
	"localitylab/algo/param"
	"localitylab/algo/present/assignment"
	"localitylab/algo/present/plot"
	"localitylab/algo/present/plottest"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

func solve(t *testing.T, j scenario.Joint, solver string) *report.Assignment {
	t.Helper()
	p, err := joint.NewProblem(j, 1)
	if err != nil {
		t.Fatal(err)
	}
	a, err := joint.Solve(p, solver, joint.Options{Steps: true})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestStateAfterASplit(t *testing.T) {
	a := solve(t, scenario.Joint{Servers: 3, Slots: 2, Degrees: []int64{5, 1, 9, 3}}, "selection")
	stacks, groups := assignment.After(a, 2)
	// The first step left 4 of b2's 9 jobs; the second takes b3 and 3 of those.
	if diff := cmp.Diff(assignment.Groups{
		{Block: 3, Jobs: 3, Taken: 3}, {Block: 2, Jobs: 4, Taken: 3}, {Block: 0, Jobs: 5},
	}, groups); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([][]string{
		{"s0", "6", "b1: 1, b2: 5"}, {"s1", "6", "b3: 3, b2: 3"}, {"s2", "0", ""},
	}, stacks.Table().AllText()[1:]); diff != "" {
		t.Error(diff)
	}
	old, fresh := stacks.Columns[0].Pieces[1], stacks.Columns[1].Pieces[0]
	if old.Fresh || !old.Split || !fresh.Fresh || fresh.Split {
		t.Errorf("b2 on s0 is %+v and b3 on s1 is %+v", old, fresh)
	}
}

func TestLargeAssignmentIsSampledFromFullestToEmptiest(t *testing.T) {
	recipe := &scenario.Recipe{Generator: "zipf", Settings: param.Settings{"blocks": "5000"}}
	a := solve(t, scenario.Joint{Servers: 100, Slots: 50, Recipe: recipe}, "greedy")
	stacks := assignment.NewStacks(a)
	if len(stacks.Columns) != assignment.MaxColumns || stacks.Columns[0].Load != *a.Makespan {
		t.Errorf("%d columns, the first of load %d; the makespan is %d",
			len(stacks.Columns), stacks.Columns[0].Load, *a.Makespan)
	}
	if svg := string(stacks.Draw(340).SVG(plot.Light)); !strings.Contains(svg, "48 of 100 servers") {
		t.Error("the picture does not say that it is a sample")
	}
}

func TestTextIsLegibleAtAnyWidth(t *testing.T) {
	recipe := &scenario.Recipe{Generator: "zipf", Settings: param.Settings{"blocks": "40"}}
	for _, servers := range []int{4, 12, 100} {
		a := solve(t, scenario.Joint{Servers: servers, Slots: 12, Recipe: recipe}, "greedy")
		for width := 300.0; width < 1400; width += 50 {
			if err := plottest.Legible(assignment.NewStacks(a).Draw(width)); err != nil {
				t.Errorf("%d servers in %v px: %v", servers, width, err)
			}
		}
	}
	_, groups := assignment.After(solve(t, scenario.Joint{Servers: 20, Slots: 3, Recipe: recipe}, "selection"), 1)
	for width := 300.0; width < 1400; width += 50 {
		if err := plottest.Legible(groups.Draw(width)); err != nil {
			t.Errorf("the groups in %v px: %v", width, err)
		}
	}
}

func TestAFileNamesEveryServerAndPiece(t *testing.T) {
	degrees := []int64{900}
	labels := []string{"b0"}
	for block := 1; block < 80; block++ {
		degrees, labels = append(degrees, int64(block%3+1)), append(labels, report.BlockName(block))
	}
	a := solve(t, scenario.Joint{Servers: 40, Slots: 2, Degrees: degrees}, "greedy")
	_, groups := assignment.After(a, 1)
	if err := plottest.Whole(plot.Whole(groups, plot.ColumnWidth).Captioned(""), labels...); err != nil {
		t.Error(err)
	}
	p := plot.Whole(assignment.NewStacks(a), plot.ColumnWidth)
	if err := plottest.Whole(p, "s0", "s17", "s39"); err != nil {
		t.Error(err)
	}
	if err := plottest.Whole(p.Captioned(""), labels...); err != nil {
		t.Error(err)
	}
}
