package solver

import (
	"slices"

	"localitylab/algo/internal/random"
	"localitylab/algo/model"
)

// sampler anneals a partition by Gibbs sampling: each task in turn draws from all zones at once, by what its work and
// its inputs would cost in each at the resources' present prices. That weighs far more moves a second than annealPhase
// does, but it moves one task at a time and balances only roughly. So it suits inputs that overlap without forming
// groups, and annealPhase must follow it.
type sampler struct {
	*partition
	width   int       // the number of zones
	sizes   []float64 // by object
	readers []int32   // by object and zone: the tasks that read it there, plus heldCount if it is held
	// charge is the share of a copy that a reader pays for, by how many others it has. Only the first causes the
	// copy, but the others' shares give the search a slope on the way to removing it.
	charge   [chargedReaders + 1]float64
	marginal []float64 // by object and zone: the bytes that one more reader pays for
	homes    [][]home  // by object
	away     []int32   // by object: its readers in zones that do not hold it

	markets [resourcesPerNode]market
	horizon float64 // about when the resources that matter would be done
	perCost float64 // temperatures for each second of a resource of weight 1

	noise         []float64 // draws from a Gumbel distribution
	bytes, offset []float64 // scratch, by zone
}

// home is a zone whose up link must carry so many bytes of an object, unless all its readers run where it is.
type home struct {
	zone  int
	bytes float64
}

const (
	chargedReaders = 16   // a reader with so many others pays nothing
	noiseDraws     = 1024 // each task takes a random window of them
	fewestSweeps   = 100  // with fewer, annealPhase does as well
	visitsPerStep  = 13   // of a task's input in a zone
)

// suitsSampling reports whether the sampler would make better use of so many steps than annealPhase alone.
// Its partitions need most copies to be relayed.
func (a *partition) suitsSampling(steps int) bool {
	return len(a.zones) > 1 && a.CanRelay && !a.rereads && steps/a.sweepSteps() > fewestSweeps && a.overlaps()
}

// sweepSteps returns the steps that it takes to draw each task's zone once.
func (a *partition) sweepSteps() int {
	const fixedInputs, fixedZones = 2, 4 // a draw costs as much as if there were so many more
	return 1 + (a.reads+fixedInputs*len(a.Tasks))/visitsPerStep*(len(a.zones)+fixedZones)
}

// overlaps reports whether over a quarter of the tasks read two shared objects that clearly have different readers.
// An object that very many read is left out, since it goes everywhere anyway.
func (p *Problem) overlaps() bool {
	count := 0
	for t := range p.Tasks {
		var first []int32
		for _, o := range p.Tasks[t].Inputs {
			readers := p.Objects[o].readers
			if len(readers) < 2 || len(readers) > min(largestGroup, len(p.Tasks)/2) {
				continue
			}
			if first == nil {
				first = readers
			} else if len(first) != len(readers) || first[0] != readers[0] {
				count++
				break
			}
		}
	}
	return 4*count > len(p.Tasks)
}

// From the first sweep to the last, the temperature falls, and so does the weight of a copy's further readers.
const (
	firstSampleTemperature, lastSampleTemperature = 0.28, 0.06
	firstSharing, lastSharing                     = 0.9, 0.2
	sweepsPerPhase                                = 5
)

// sample anneals the partition for so many steps.
func (a *partition) sample(steps int) {
	s := newSampler(a)
	zone := slices.Clone(a.zone)
	for sweep, begin := 0, a.steps; a.steps-begin < steps; sweep++ {
		if sweep%sweepsPerPhase == 0 {
			s.beginPhase(float64(a.steps-begin) / float64(steps))
		}
		for t, from := range zone {
			if to := s.draw(t, int(from)); to != int(from) {
				s.add(t, int(from), -1)
				s.add(t, to, 1)
				zone[t] = int32(to)
				a.spend(1 + 2*len(a.Tasks[t].Inputs))
			}
		}
		a.spend(a.sweepSteps())
	}
	for t := range int32(len(zone)) {
		a.addTask(t, a.zone[t], -1)
		a.leave(t)
		a.assign(t, zone[t])
	}
}

func newSampler(a *partition) *sampler {
	n, objects := len(a.zones), len(a.Objects)
	s := &sampler{
		partition: a, width: n, horizon: a.longest(), sizes: make([]float64, objects),
		readers: make([]int32, objects*n), marginal: make([]float64, objects*n),
		homes: make([][]home, objects), away: make([]int32, objects),
		noise: make([]float64, noiseDraws+n), bytes: make([]float64, n), offset: make([]float64, n),
	}
	for i := range s.noise {
		s.noise[i] = random.Log(a.threshold())
	}
	for o := range int32(objects) {
		s.addObject(o)
	}
	s.openMarkets()
	for t, z := range a.zone {
		s.add(t, int(z), 1)
	}
	// The partition's loads also have the transfers that are under way, and those of a broadcast.
	for _, m := range s.markets {
		for z, g := range m.resources {
			m.loads[z] = g.load
		}
	}
	return s
}

func (s *sampler) addObject(o int32) {
	s.sizes[o] = s.Objects[o].Size
	for z := range s.zones {
		if s.wanted.get(o, s.zones[z].node) >= heldCount {
			s.readers[int(o)*s.width+z] = heldCount
		}
	}
	for _, e := range s.Objects[o].exports {
		if z := s.at[e.node]; z != model.None && s.zones[z].node == e.node {
			s.homes[o] = append(s.homes[o], home{int(z), e.bytes})
		}
	}
}

// beginPhase sets the weights, the charges and the prices for a share of the way through the sweeps.
func (s *sampler) beginPhase(progress float64) {
	s.rebalance()
	temperature := firstSampleTemperature * random.Pow(lastSampleTemperature/firstSampleTemperature, progress)
	s.perCost = float64(len(s.Tasks)) / s.horizon / temperature
	s.charge[0] = 1
	for others := 1; others < chargedReaders; others++ {
		s.charge[others] = (firstSharing + float64((lastSharing-firstSharing)*progress)) / float64(others+1)
	}
	for o, size := range s.sizes {
		for i := o * s.width; i < (o+1)*s.width; i++ {
			s.marginal[i] = s.charged(size, s.readers[i])
		}
	}
	for kind := range s.markets {
		for z := range s.zones {
			s.addToMarket(kind, z, 0)
		}
	}
}

// charged returns what a reader pays of a copy's cost, if it has so many others.
func (s *sampler) charged(cost float64, others int32) float64 {
	return float64(cost * s.charge[min(others, chargedReaders)])
}

// draw returns a new zone for a task. The least cost after Gumbel noise is a draw from the Boltzmann distribution.
func (s *sampler) draw(t, from int) (to int) {
	n := s.width
	bytes, offset := s.bytes[:n], s.offset[:n]
	clear(bytes)
	copy(offset, s.noise[s.below(noiseDraws):])
	staying := 0.0
	for _, o := range s.Tasks[t].Inputs {
		marginal := s.marginal[int(o)*n:][:n]
		for z := range bytes {
			bytes[z] += marginal[z]
		}
		here, away := s.readers[int(o)*n+from], s.away[o]
		staying += s.charged(s.sizes[o], here-1)
		if here < heldCount {
			away--
		}
		for _, h := range s.homes[o] {
			offset[h.zone] -= s.charged(h.bytes*s.markets[upResource].prices[h.zone], away)
		}
	}
	bytes[from] = staying
	perByte, perWork := s.markets[downResource].prices[:n], s.markets[workResource].prices[:n]
	work, least := s.Tasks[t].Work, unlimited
	for z := range bytes {
		if cost := float64(bytes[z]*perByte[z]) + float64(work*perWork[z]) + offset[z]; cost < least {
			to, least = z, cost
		}
	}
	return to
}

// add adds a task to a zone (sign 1), or takes it away (sign -1).
func (s *sampler) add(t, z int, sign int32) {
	entering := 0.0
	for _, o := range s.Tasks[t].Inputs {
		i := int(o)*s.width + z
		before := s.readers[i]
		s.readers[i] += sign
		if before >= heldCount {
			continue
		}
		s.marginal[i] = s.charged(s.sizes[o], before+sign)
		if before == 0 || before+sign == 0 {
			entering += s.sizes[o]
		}
		s.away[o] += sign
		if s.away[o] == 0 || s.away[o] == sign {
			for _, h := range s.homes[o] {
				s.addToMarket(upResource, h.zone, float64(float64(sign)*h.bytes))
			}
		}
	}
	s.addToMarket(downResource, z, float64(float64(sign)*entering))
	s.addToMarket(workResource, z, float64(float64(sign)*s.Tasks[t].Work))
}
