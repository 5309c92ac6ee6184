package cron

import (
	"iter"
	"math/bits"
)

// A Set holds numbers from 0 to 63, a bit each.
type Set uint64

// between returns the numbers from low to high, inclusive.
func between(low, high int) Set { return ^Set(0) >> (63 - high) &^ (1<<low - 1) }

// Has reports whether n is in the set.
func (s Set) Has(n int) bool { return s>>uint(n)&1 != 0 }

// Len returns how many numbers the set holds.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// Min returns the lowest number, or 64 if the set is empty.
func (s Set) Min() int { return bits.TrailingZeros64(uint64(s)) }

// Max returns the highest number, or -1 if the set is empty.
func (s Set) Max() int { return bits.Len64(uint64(s)) - 1 }

// All yields the numbers in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.Min()); {
			rest &= rest - 1
		}
	}
}

// from returns the numbers that are n or more.
func (s Set) from(n int) Set { return s >> uint(n) << uint(n) }

// stride returns the distance between neighbours if it is always the same, and otherwise 0.
func (s Set) stride() int {
	if s.Len() < 2 {
		return 0
	}
	step := s.from(s.Min()+1).Min() - s.Min()
	if s>>step&^(1<<s.Min()-1) != s&^(1<<s.Max()) {
		return 0
	}
	return step
}
