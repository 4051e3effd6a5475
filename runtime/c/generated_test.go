package c_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"wbpsm/runtime"
	"wbpsm/runtime/internal/generator"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first generated machine")
	caseCount = flag.Uint64("cases", 200, "how many generated machines run in both engines")
)

// maxEvents keeps the tests quick: some machines change every nanosecond, or run away at every input.
const maxEvents = 4000

// newGenerator returns the generator of a seed. The divisors share no factor, so every combination of options comes up.
func newGenerator(seed uint64) *generator.Generator {
	return generator.New(rand.New(rand.NewPCG(seed, 0)), generator.Options{Screen: seed%5 == 0, Linked: seed%3 == 0, Extreme: seed%7 == 0})
}

func forEachSeed(t *testing.T, count uint64, test func(*testing.T, *generator.Generator)) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			test(t, newGenerator(seed))
		})
	}
}

func TestGeneratedMachinesRunTheSameInBothEngines(t *testing.T) {
	forEachSeed(t, *caseCount, func(t *testing.T, g *generator.Generator) {
		c := newComparison(t, g.Machine(), runtime.Options{AsUnreal: g.OneIn(10)})
		h, makesCalls := newHost(c, g), g.OneIn(2)
		c.onEvent = func() {
			if c.eventCount > maxEvents {
				c.session.Machine().Stop()
			} else if makesCalls {
				h.atEvent()
			}
		}
		for len(c.steps) < 40 && !c.hasFailedStep {
			before, step := *c, g.Step()
			if makesCalls {
				h.before(&step)
			}
			if c.step(step); c.eventCount > maxEvents {
				*c = before
				break
			}
		}
		c.check("")
	})
}

func TestGeneratedTimelinesPlayTheSameInBothEngines(t *testing.T) {
	forEachSeed(t, *caseCount/4, func(t *testing.T, g *generator.Generator) {
		g.Machine()
		var moves []move
		for frame := 0.0; len(moves) < 30; {
			frame = generator.OneOf(g, frame+1, frame+1, frame+2.5, frame+4, frame+0.25, float64(g.Frame()))
			moves = append(moves, move{frame, g.OneIn(2)})
		}
		compareTimeline(t, g.Timeline(), g.OneIn(10), moves)
	})
}
