package plan

import (
	"math/rand/v2"

	"localitylab/algo/random"
)

// dice draws the searches' random numbers, and counts their steps.
type dice struct {
	source *rand.PCG
	// slacks are the quantiles of an exponential distribution: how far uphill, in temperatures, a move may go.
	slacks [256]float64
	steps  int
	report func()
}

func newDice(seed *rand.Rand) *dice {
	d := &dice{source: rand.NewPCG(seed.Uint64(), seed.Uint64()), report: func() {}}
	for i := range d.slacks {
		d.slacks[i] = -random.Log((float64(i) + 0.5) / float64(len(d.slacks)))
	}
	return d
}

// below draws from 0 up to, but not including, n.
func (d *dice) below(n int) int { return int(d.source.Uint64() >> 32 * uint64(n) >> 32) }

func (d *dice) slack() float64 { return d.slacks[d.source.Uint64()>>56] }

func pick[T any](d *dice, from []T) T { return from[d.below(len(from))] }

// stepsBetweenReports is a few milliseconds' worth.
const stepsBetweenReports = 1 << 16

// spend counts steps. One is about the work of booking one input.
func (d *dice) spend(steps int) {
	before := d.steps
	if d.steps += steps; before/stepsBetweenReports != d.steps/stepsBetweenReports {
		d.report()
	}
}

// squared squares x so many times.
func squared(x float64, times int) float64 {
	for range times {
		x = float64(x * x)
	}
	return x
}
