// Package simtest holds what the tests of the engine, the schedulers and the bounds share: random
// scenarios, and plain checks of the engine's rules that use none of its code.
package simtest

import (
	"math"
	"slices"

	"localitylab/algo/model"
)

// Close reports whether two figures agree to 1e-9, relative, or absolute below 1.
func Close(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 1e-9*max(1, math.Abs(a), math.Abs(b))
}

// FairRates returns the max-min fair rate of each route, by progressive filling.
func FairRates(capacity []float64, routes [][]model.LinkID) []float64 {
	left := slices.Clone(capacity)
	rates := make([]float64, len(routes))
	for {
		users := make([]float64, len(capacity))
		for i, route := range routes {
			for _, link := range route {
				if rates[i] == 0 {
					users[link]++
				}
			}
		}
		tightest, share := model.LinkID(model.None), math.Inf(1)
		for link, n := range users {
			if n > 0 && left[link]/n < share {
				tightest, share = model.LinkID(link), left[link]/n
			}
		}
		if tightest == model.None {
			return rates
		}
		for i, route := range routes {
			if rates[i] == 0 && slices.Contains(route, tightest) {
				rates[i] = share
				for _, link := range route {
					left[link] -= share
				}
			}
		}
	}
}
