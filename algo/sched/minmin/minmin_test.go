package minmin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/sim"
)

// bookings returns a scenario's first plan, as "task@host" in order of booking.
func bookings(t *testing.T, text string, pick Pick, contention bool) string {
	m := simtest.Parse(t, text)
	var booked []string
	_, err := sim.Run(m, sim.DecideFunc(func(v *sim.View) {
		for c := newChart(v, pick, contention, groupKeys(v.Topology())); len(c.unbooked) > 0; {
			host, b := c.bookNext()
			booked = append(booked, fmt.Sprint(m.Tasks[b.task].Name, "@", m.Nodes[host].Name))
		}
	}), sim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(booked, " ")
}

// Alone, the tasks would end at:   a1   a2   b1
//
//	short (no input)                 2    2    1
//	long (no input)                 12   12    6
//	tied (90 bytes at a)             4    4   11
func TestEachRulePicksItsOwnTask(t *testing.T) {
	const text = `{"version": 1,
		"nodes": [{"id": "a", "kind": "site", "bandwidth": 10}, {"id": "a1", "kind": "host", "parent": "a"},
			{"id": "a2", "kind": "host", "parent": "a"},
			{"id": "b", "kind": "site", "bandwidth": 10}, {"id": "b1", "kind": "host", "parent": "b", "speed": 2}],
		"data": [{"id": "d", "size": 90, "at": ["a"]}],
		"tasks": [{"id": "short", "work": 2}, {"id": "long", "work": 12}, {"id": "tied", "work": 4, "inputs": ["d"]}]}`
	for pick, want := range map[Pick]string{
		MinMin:     "short@b1 tied@a1 long@b1",
		MaxMin:     "long@b1 tied@a1 short@a2",
		Sufferage:  "long@b1 short@a1 tied@a2",
		XSufferage: "tied@a1 long@b1 short@a2",
	} {
		if got := bookings(t, text, pick, true); got != want {
			t.Errorf("rule %d booked %q, want %q", pick, got, want)
		}
	}
}

// Two blocks take 10 s each to leave the archive. The fast host ends a task at 11 s, and could end a second at
// 22 s; the slow one seems to end it at 14 s, or at 24 s behind the first block.
func TestContentionCountsEarlierBookings(t *testing.T) {
	const text = `{"version": 1,
		"nodes": [{"id": "o", "kind": "site", "bandwidth": 10}, {"id": "fast", "kind": "host", "speed": 4},
			{"id": "slow", "kind": "host"}],
		"data": [{"id": "x", "size": 100, "at": ["o"]}, {"id": "y", "size": 100, "at": ["o"]}],
		"tasks": [{"id": "s", "work": 4, "inputs": ["x"]}, {"id": "t", "work": 4, "inputs": ["y"]}]}`
	for contention, want := range map[bool]string{false: "s@fast t@slow", true: "s@fast t@fast"} {
		if got := bookings(t, text, MinMin, contention); got != want {
			t.Errorf("with contention %v: %q, want %q", contention, got, want)
		}
	}
}

// The fast host ends s at 11 s. It ends t at 12 s if it keeps x, and else at 22 s, against 14 s on the slow one.
func TestAHostWithACacheFetchesAnObjectOnce(t *testing.T) {
	const text = `"nodes": [{"id": "o", "kind": "site", "bandwidth": 10}, {"id": "fast", "kind": "host", "speed": 4},
			{"id": "slow", "kind": "host"}],
		"data": [{"id": "x", "size": 100, "at": ["o"]}],
		"tasks": [{"id": "s", "work": 4, "inputs": ["x"]}, {"id": "t", "work": 4, "inputs": ["x"]}]}`
	for start, want := range map[string]string{`{`: "s@fast t@slow", `{"cache": "lru",`: "s@fast t@fast"} {
		if got := bookings(t, start+`"version": 1,`+text, MinMin, false); got != want {
			t.Errorf("%s: %q, want %q", start, got, want)
		}
	}
}

// plainRanking looks at every task on every host, with no fronts and nothing remembered but the estimates.
func plainRanking(c *chart) (ranking []candidate) {
	for _, id := range slices.Sorted(maps.Keys(c.unbooked)) {
		t, found := c.unbooked[id], noChoices
		var all []choice
		for i, f := range t.all {
			hosts := t.holders[max(0, i-len(c.groups)):max(0, i-len(c.groups)+1)]
			if i < len(c.groups) {
				hosts = c.groups[i].hosts
			}
			for _, id := range hosts {
				h := &c.offers[id]
				start := max(h.free+f.duration, c.busy[f.out.link]+f.out.seconds, c.busy[f.in.link]+f.in.seconds)
				all = append(all, choice{host: id, end: start + float64(t.work*h.perWork)})
			}
		}
		for _, next := range all {
			if next.end < found.best.end {
				found.best = next
			}
		}
		for _, next := range all {
			if c.offers[next.host].cluster != c.offers[found.best.host].cluster && next.end < found.second.end {
				found.second = next
			}
		}
		ranking = append(ranking, candidate{id, c.score(found), found.best})
	}
	slices.SortStableFunc(ranking, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return ranking
}

// The leaves are small, so that few tasks make a deep tree. Some tasks leave the chart, and join it again later.
func TestShortCutsPickWhatAFullSearchDoes(t *testing.T) {
	defer func(usual int) { leafSize = usual }(leafSize)
	rapid.Check(t, func(t *rapid.T) {
		m := simtest.Build(t, simtest.Scenario(t, simtest.Features{Ties: true, Cache: true}))
		pick, contention := Pick(rapid.IntRange(0, 3).Draw(t, "pick")), rapid.Bool().Draw(t, "contention")
		leafSize = rapid.IntRange(1, 6).Draw(t, "leaf size")
		count, late := rapid.IntRange(1, 4).Draw(t, "leaders"), rapid.IntRange(0, 3).Draw(t, "late tasks")
		_, err := sim.Run(m, sim.DecideFunc(func(v *sim.View) {
			c := newChart(v, pick, contention, groupKeys(v.Topology()))
			ids := slices.Sorted(maps.Keys(c.unbooked))
			ids = ids[:min(late, len(ids)/2)]
			for _, id := range ids {
				c.remove(c.unbooked[id])
			}
			for len(c.unbooked) > 0 {
				want := plainRanking(c)[:min(count, len(c.unbooked))]
				if got := c.bestTasks(count); !slices.EqualFunc(got, want, sameCandidate) {
					t.Fatalf("the leaders are %v, not %v", got, want)
				}
				c.bookNext()
				if len(ids) > 0 {
					c.join(ids[0])
					ids = ids[1:]
				}
			}
		}), sim.Config{})
		if err != nil {
			t.Fatal(err)
		}
	})
}

func sameCandidate(a, b candidate) bool {
	return a.id == b.id && a.score == b.score && a.best.end == b.best.end
}
