package plan

// tn names a constant of the search.
func tn(_ string, value float64) float64 { return value }

const debug = false
