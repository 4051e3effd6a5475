package runtime

import "sync"

// spareBlends holds the blends that a program's machines have finished with, so that a change allocates nothing and a machine at rest
// keeps none. A sync.Pool would not do, because putting something into one can allocate, and blends end during ticks.
type spareBlends struct {
	mutex sync.Mutex
	first *blend
}

func (s *spareBlends) borrow(slotCount int) *blend {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	b := s.first
	if b == nil {
		return &blend{from: make([]float64, slotCount), written: make([]bool, slotCount), isBorrowed: true}
	}
	s.first, b.nextSpare = b.nextSpare, nil
	return b
}

// giveBack leaves out the blend of a clone. The list then never holds more blends than have run at once.
func (s *spareBlends) giveBack(b *blend) {
	if b.isBorrowed {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.first, b.nextSpare = b, s.first
	}
}
