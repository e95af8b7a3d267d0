package solver

// market is the sampler's view of one kind of resource. Its lists are by zone.
type market struct {
	resources []*resource
	shares    []float64 // of the capacity of their kind
	loads     []float64
	floors    []float64 // the part of a price that does not depend on the load
	prices    []float64 // of a byte, or of a second of work, in temperatures
}

const (
	// priceSquarings makes a price grow with the fourth power of its resource's time. A steeper one balances better,
	// but leaves a zone less freedom to take a copy before it has given one up.
	priceSquarings     = 2
	sampleTrafficPrice = 0.1 // like trafficWeight
	// A phase changes a weight by this share of its resource's relative excess, which is capped.
	weightGain, largestExcess = 0.1, 0.3
)

func (s *sampler) openMarkets() {
	shares := make([]float64, len(s.resources))
	for i, id := range s.active {
		shares[id] = s.share[i]
	}
	for kind := range s.markets {
		m := &s.markets[kind]
		m.loads, m.floors, m.prices = make([]float64, s.width), make([]float64, s.width), make([]float64, s.width)
		for z := range s.zones {
			node := s.zones[z].node
			m.resources = append(m.resources, &s.resources[resourceOf(node, int32(kind))])
			m.shares = append(m.shares, shares[resourceOf(node, int32(kind))])
			if kind == downResource {
				m.floors[z] = sampleTrafficPrice * s.price[node]
			}
		}
	}
}

// pressure returns a resource's time, relative to the horizon, and what a second more of it costs.
func (m *market) pressure(z int, horizon float64) (time, cost float64) {
	g := m.resources[z]
	time = fastMin(maxRelativeTime, (float64(m.loads[z]*g.perUnit)+g.delay)/horizon)
	return time, float64(g.weight * squared(time, priceSquarings))
}

// addToMarket adds to the load of one of a zone's resources, and sets its price.
func (s *sampler) addToMarket(kind, z int, amount float64) {
	m := &s.markets[kind]
	m.loads[z] += amount
	_, cost := m.pressure(z, s.horizon)
	m.prices[z] = (float64(cost*m.resources[z].perUnit) + m.floors[z]) * s.perCost
}

// rebalance moves the horizon to the weighted mean of the resources' times, and shifts weight to those that end later.
func (s *sampler) rebalance() {
	var mean, total float64
	for kind := range s.markets {
		for z := range s.zones {
			time, cost := s.markets[kind].pressure(z, s.horizon)
			mean += float64(cost * time)
			total += cost
		}
	}
	if total == 0 {
		return
	}
	before := s.horizon
	s.horizon = max(s.lowerBound, before*mean/total)
	total *= squared(before/s.horizon, priceSquarings)
	for kind := range s.markets {
		m := &s.markets[kind]
		for z, g := range m.resources {
			time, _ := m.pressure(z, s.horizon)
			step := (1 + float64(weightGain*max(-largestExcess, min(largestExcess, time-1)))) / max(minWeightStep, total)
			g.weight = min(maxWeight*m.shares[z], max(minWeight*m.shares[z], g.weight*step))
		}
	}
}
