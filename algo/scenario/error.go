package scenario

import "localitylab/algo/fault"

// Error is a fault in what a user gave us: a scenario, an imported file or an option.
type Error = fault.Error
