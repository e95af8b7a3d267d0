package state

import "math"

// End is the moment after any run. The clock starts there, so that a finished run is what is shown.
const End = math.MaxFloat64

// Clock is the moment of the run that is shown. It stays where it is when an edit runs again.
type Clock struct {
	Moment  float64 // seconds; views clamp it to the run's length
	Playing bool
	Speed   float64 // a factor on the usual pace of playing
}

// Clock is the present clock.
func (s *State) Clock() Clock {
	return s.clock
}

// Moment is the clock's moment.
func (s *State) Moment() float64 {
	return s.clock.Moment
}

// SetMoment moves the clock.
func (s *State) SetMoment(seconds float64) {
	if seconds != s.clock.Moment {
		s.clock.Moment = seconds
		s.changes.Send(Moved)
	}
}

// SetPlaying starts or stops the clock. The view that offers the control is the one that moves it.
func (s *State) SetPlaying(playing bool) {
	if playing != s.clock.Playing {
		s.clock.Playing = playing
		s.changes.Send(Played)
	}
}

// SetSpeed changes the pace of playing.
func (s *State) SetSpeed(factor float64) {
	s.clock.Speed = factor
	s.changes.Send(Played)
}
