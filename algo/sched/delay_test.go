package sched

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/param"
	"localitylab/algo/sim"
)

const busyHolder = `{"version": 1,
	"nodes": [{"id": "r", "kind": "rack"}, {"id": "far", "kind": "host"}, {"id": "mate", "kind": "host", "parent": "r"},
		{"id": "holder", "kind": "host", "parent": "r"}],
	"data": [{"id": "x", "size": 1, "at": ["holder"]}],
	"tasks": [{"id": "m1", "work": 20, "inputs": ["x"]}, {"id": "m2", "work": 20, "inputs": ["x"]},
		{"id": "m3", "work": 20, "inputs": ["x"]}]}`

func TestDelayWaitsForAHostThenForARack(t *testing.T) {
	story(t, delayEntry, map[string]string{"nodeWait": "3", "rackWait": "2"}, busyHolder, `
		m1 on holder 0/0/20 done
		m2 on mate 3/3/23 done
		m3 on far 5/5/25 done    # after a rack-local launch only the second wait applies`)
}

func TestDelayIsRewardedWhenTheHolderComesFree(t *testing.T) {
	story(t, delayEntry, map[string]string{"nodeWait": "25"}, busyHolder, `
		m1 on holder 0/0/20 done
		m2 on holder 20/20/40 done
		m3 on holder 40/40/60 done   # each launch began the wait anew`)
}

func TestDelayServesTheJobWithFewestRunningTasks(t *testing.T) {
	story(t, delayEntry, nil, `{"version": 1, "nodes": [{"id": "h", "kind": "host", "slots": 2}],
		"jobs": [{"id": "big"}, {"id": "small", "arrival": 1}],
		"tasks": [{"id": "b1", "work": 2, "job": "big"}, {"id": "b2", "work": 9, "job": "big"},
			{"id": "b3", "work": 2, "job": "big"},
			{"id": "s1", "work": 2, "job": "small"}]}`, `
		b1 on h 0/0/2 done
		b2 on h 0/0/9 done
		s1 on h 2/2/4 done
		b3 on h 4/4/6 done`)
}

func TestDelayLosesNothingByItsShortcuts(t *testing.T) {
	eager := delayEntry
	eager.New = func(param.Values) sim.Scheduler { return delayParkingFrom(t, 0) }
	sameAsTwin(t, eager, withGraphs(simtest.Recoverable), func() sim.Scheduler {
		s := delayParkingFrom(t, neverPark)
		// The twin parks no job, offers every idle host again at every event, and checks the order of the jobs.
		return sim.DecideFunc(func(v *sim.View) {
			v.RefreshAll()
			s.Decide(v)
			for t := range v.Waiting {
				j := s.order.jobs[v.Task(t).Job]
				if job := v.Job(j.id); !slices.Contains(slices.Collect(s.order.all), j.id) ||
					j.value != float64(job.MapsRunning+job.ReducesRunning)/job.Weight {
					v.Stop(fmt.Errorf("job %s is out of place", job.Name))
				}
			}
		})
	})
}

// At 1 s, m2 has let mate's slot pass for a second when its block goes. It comes back at 6 s, and a new wait begins.
func TestDelayDoesNotCountTheTimeInWhichAJobHasNoData(t *testing.T) {
	story(t, delayEntry, map[string]string{"nodeWait": "3"}, `{"version": 1,
		"nodes": [{"id": "r", "kind": "rack"}, {"id": "holder", "kind": "host", "parent": "r"},
			{"id": "mate", "kind": "host", "parent": "r"}],
		"data": [{"id": "x", "size": 1, "at": ["holder"]}],
		"tasks": [{"id": "m1", "work": 20, "inputs": ["x"]}, {"id": "m2", "work": 20, "inputs": ["x"]}],
		"failures": [{"node": "holder", "at": 1, "until": 6}]}`, `
		m1 on holder 0/0/1 failed
		m1 on holder 6/6/26 done
		m2 on mate 9/9/29 done`)
}

func TestDelayInSkipsLeavesNoSlotIdle(t *testing.T) {
	story(t, delayEntry, map[string]string{"skips": "3"}, busyHolder, `
		m1 on holder 0/0/20 done   # it skipped far and mate
		m2 on mate 0/0/20 done     # it skipped far, mate and far
		m3 on far 0/0/20 done      # only a node-local launch clears the count`)
}

func TestDelayDecidesAlikeWhenManyJobsAreParked(t *testing.T) {
	m := simtest.Parse(t, `{"version": 1, "topology": {"generator": "cluster", "racks": 6, "hosts": 20},
		"workload": {"generator": "stream", "jobs": 300, "load": 0.95},
		"failures": [{"node": "r1", "at": 10, "until": 30}, {"node": "r2", "at": 20, "until": 40}]}`)
	parking, plain := delayParkingFrom(t, longSearch), delayParkingFrom(t, neverPark)
	got, want := record(t, m, parking).Trace.Attempts, record(t, m, plain).Trace.Attempts
	if !reflect.DeepEqual(got, want) {
		t.Error("parking changes the attempts")
	}
	if !slices.ContainsFunc(parking.maps.jobs, func(j *jobQueues) bool { return j.created != nil }) {
		t.Error("no job was parked")
	}
}

const neverPark = math.MaxInt32

func delayParkingFrom(t *testing.T, jobs int) *delay {
	s := delayEntry.New(resolve(t, delayEntry, nil)).(*delay)
	s.parkFrom = jobs
	return s
}
