package main

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"localitylab/algo"
)

// mostBehind is how many times as long as another scheduler the planner may take.
const mostBehind = 1.03

// contest holds, for some random draws, the mean makespans over seeds of the planner and of every rival.
type contest struct {
	rivals []string
	best   gains   // by draw: over the best rival for it
	each   []gains // by rival, then by draw
	behind []string
}

func newContest() *contest {
	rivals := onDemand
	if *prefetch == "true" {
		rivals = slices.Concat(onDemand, sendingAhead)
	}
	return &contest{rivals: rivals, each: make([]gains, len(rivals))}
}

func (c *contest) add(number uint64, hidden string, seeds uint64) error {
	d := newDraw(number, hidden)
	sums := make([]float64, len(c.rivals)+1)
	for seed := number * seeds; seed < (number+1)*seeds; seed++ {
		s, err := d.scenario(seed)
		if err != nil {
			return fmt.Errorf("%v: %w", d, err)
		}
		p, err := algo.Prepare(s)
		if err != nil {
			return fmt.Errorf("%v: %w", d, err)
		}
		spans, err := makespans(p, slices.Concat(c.rivals, []string{"planner"}))
		if err != nil {
			return err
		}
		floats.Add(sums, spans)
	}
	own, others := sums[len(c.rivals)], sums[:len(c.rivals)]
	for i, other := range others {
		c.each[i] = append(c.each[i], other/own)
	}
	best := floats.MinIdx(others)
	c.best = append(c.best, others[best]/own)
	line := fmt.Sprintf("%5.3fx %-10s draw %d  %v", others[best]/own, c.rivals[best], number, d)
	if own > others[best]*mostBehind {
		c.behind = append(c.behind, line)
	}
	if *verbose {
		fmt.Println(" ", line)
	}
	return nil
}

func (c *contest) print(name string) {
	closest := 0
	for i := range c.each {
		if c.each[i].mean() < c.each[closest].mean() {
			closest = i
		}
	}
	fmt.Printf("%-10s %4d draws  the best for each: %.3fx, worst %.3fx, %d over 3%% behind",
		name, len(c.best), c.best.mean(), slices.Min(c.best), len(c.behind))
	fmt.Printf("  the best for all: %s %.3fx\n", c.rivals[closest], c.each[closest].mean())
	for _, line := range c.behind {
		fmt.Println(" ", line)
	}
}

// printEach prints the gain over each single rival.
func (c *contest) printEach() {
	fmt.Print("  over each:")
	for i, name := range c.rivals {
		fmt.Printf(" %s %.3fx", name, c.each[i].mean())
	}
	fmt.Println()
}

func holdContest(hidden string, first, draws, seeds uint64) (*contest, error) {
	c := newContest()
	for number := first; number < first+draws; number++ {
		if err := c.add(number, hidden, seeds); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// measureRandom fails if the planner is too far behind on a scenario of which it sees everything.
func measureRandom() error {
	c, err := holdContest("", *first, *draws, 1)
	if err != nil {
		return err
	}
	c.print("random")
	if len(c.behind) > 0 {
		return fmt.Errorf("the planner is more than 3%% behind on %d scenarios", len(c.behind))
	}
	return nil
}

func measureHidden() error {
	for _, kind := range hiddenKinds {
		if *only != "" && *only != kind {
			continue
		}
		c, err := holdContest(kind, *first, *draws, *seeds)
		if err != nil {
			return err
		}
		c.print(kind)
		c.printEach()
	}
	return nil
}
