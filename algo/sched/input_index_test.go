package sched

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/sim"
)

// tightStorage returns a scenario in which objects with many readers come and go, and hosts fail.
func tightStorage(t *testing.T, seed int) *model.Model {
	m := simtest.Parse(t, fmt.Sprintf(`{"version": 1, "seed": %d,
		"topology": {"generator": "grid", "sites": 3, "hosts": 2, "storage": "%dGB"},
		"workload": {"generator": "random", "tasks": 300, "objects": %d, "maxInputs": 3, "size": "1GB", "zipf": 0.7}}`,
		seed, 3+seed%3, 8+4*seed))
	for i := range 40 {
		at := float64(100 * (i + 1))
		m.Failures = append(m.Failures, model.Failure{Node: m.Hosts[i%len(m.Hosts)], At: at, Until: at + 30})
	}
	return m
}

func TestTightStorageGivesWhatTheTwinsDo(t *testing.T) {
	for seed := 1; seed <= 4; seed++ {
		m := tightStorage(t, seed)
		entry, twin := saEntry, sim.Scheduler(sim.DecideFunc(naiveSA))
		if seed%2 == 0 {
			entry, twin, m.Failures = silEntry, &naiveSIL{}, nil // its twin knows no failures
		}
		got := simtest.Transcript(m, record(t, m, entry.New(resolve(t, entry, nil))).Trace)
		if want := simtest.Transcript(m, record(t, m, twin).Trace); !slices.Equal(got, want) {
			t.Errorf("with seed %d, %s gives\n%q\nbut its twin gives\n%q", seed, entry.Name, got, want)
		}
	}
}

// Only waiting tasks are tracked, so one that fails may have been retired. The best are asked for far down the ranking.
func TestTheIndexAndItsRankingAgreeWithAScan(t *testing.T) {
	mostBytes := func(_ model.TaskID, own int64) rank { return rank{major: -own} }
	for seed := 1; seed <= 3; seed++ {
		var index *inputIndex
		var waiting *ranking
		record(t, tightStorage(t, seed), sim.DecideFunc(func(v *sim.View) {
			if index == nil {
				index = newInputIndex(v, false, v.IsWaiting)
				waiting = index.newRanking(v.IsWaiting, mostBytes)
			}
			for host := range v.Offers() {
				index.follow(func(sim.Event) {})
				var want []ranked
				for task := range v.Waiting {
					want = append(want, ranked{rank: rank{major: -v.Affinity(task, host)}, id: int32(task)})
				}
				slices.SortStableFunc(want, func(a, b ranked) int { return cmp.Compare(a.major, b.major) })
				count := 1 + v.Rand().IntN(20)
				got := waiting.best(search{place: v.Topology().Place(host), count: count})
				if want = want[:min(count, len(want))]; !slices.Equal(got, want) {
					t.Fatalf("with seed %d at %v, the best are\n%v\nbut a scan gives\n%v", seed, v.Now(), got, want)
				}
				if len(want) > 0 {
					startFirstWaiting(v, host)
				}
			}
			index.follow(func(sim.Event) {})
		}))
	}
}

func TestAColumnHoldsWhatAnArrayWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var c column
		want := make([]int64, rapid.IntRange(1, 1000).Draw(t, "tasks"))
		anyTask := rapid.Map(rapid.IntRange(0, len(want)-1), func(i int) model.TaskID { return model.TaskID(i) })
		for range rapid.IntRange(0, 30).Draw(t, "changes") {
			tasks, change := rapid.SliceOfN(anyTask, 0, 8).Draw(t, "changed"), rapid.Int64Range(-1, 1).Draw(t, "by")
			c.add(tasks, change, len(want))
			for _, task := range tasks {
				want[task] += change
			}
		}
		for task, bytes := range want {
			if got := c.get(model.TaskID(task)); got != bytes {
				t.Fatalf("task %d has %d bytes, want %d", task, got, bytes)
			}
		}
	})
}
