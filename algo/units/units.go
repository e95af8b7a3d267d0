// Package units reads and writes sizes, rates and durations as people type them.
package units

// Bytes is a size.
type Bytes int64

// Rate is a bandwidth in bytes a second.
type Rate float64

// Seconds is a duration, or a moment counted from the start of a run.
type Seconds float64
