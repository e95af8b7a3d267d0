package planner

import "localitylab/algo/model"

// runTimes compares the time that finished tasks should have taken with the time that they took.
type runTimes struct{ expected, actual float64 }

// speedEstimator learns from finished tasks how fast each host really is.
type speedEstimator struct {
	all    runTimes
	count  float64
	uneven bool       // a task has taken other than its estimate
	hosts  []runTimes // recent tasks count for more
}

const (
	speedDecay = 0.8 // the weight that a host's earlier tasks keep with each new one, since its load changes
	priorTasks = 3   // how many tasks the mean of all hosts counts as
)

func (p *speedEstimator) observe(host model.NodeID, expected, actual float64) {
	own := &p.hosts[host]
	p.uneven = p.uneven || max(actual-expected, expected-actual) > onTime*expected
	own.expected = float64(speedDecay*own.expected) + expected
	own.actual = float64(speedDecay*own.actual) + actual
	p.all.expected += expected
	p.all.actual += actual
	p.count++
}

// of returns the share of its nominal speed that a host gives. A few tasks' worth of all hosts' speed is
// mixed in, since one task says little.
func (p *speedEstimator) of(host model.NodeID) float64 {
	if p.all.actual <= 0 {
		return 1
	}
	own := p.hosts[host]
	prior := priorTasks / p.count
	return (own.expected + float64(prior*p.all.expected)) / (own.actual + float64(prior*p.all.actual))
}

// mean returns that share for all hosts together. A graph's plan reaches too far ahead for one host's load to last.
func (p *speedEstimator) mean() float64 {
	if p.all.actual <= 0 {
		return 1
	}
	return p.all.expected / p.all.actual
}

func (p *planner) speed(host model.NodeID) float64 {
	if !p.offPlan || p.paces.misestimated() {
		return p.Nodes[host].Speed
	}
	return float64(p.Nodes[host].Speed * p.speeds.of(host))
}
