package c_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"wbpsm/runtime/internal/generator"
	"wbpsm/runtime/pack"
)

// damaged returns a copy of some bytes with a fault. Most faults are small, since those get furthest into the runtime.
func damaged(g *generator.Generator, whole []byte) []byte {
	bytes, at := slices.Clone(whole), g.IntN(len(whole))
	switch g.IntN(12) {
	case 0:
		return bytes[:at]
	case 1:
		return slices.Delete(bytes, at, min(len(bytes), at+1+g.IntN(8)))
	case 2:
		return slices.Insert(bytes, at, byte(g.IntN(256)))
	case 3, 4:
		huge := generator.OneOf[int64](g, 1<<16-1, 1<<20-1, 1<<31-1, -1<<31, 1<<61, -1<<61)
		return slices.Replace(bytes, at, at+1, binary.AppendVarint(nil, huge)...)
	case 5, 6:
		bytes[at] ^= 1 << g.IntN(8)
	default:
		bytes[at] += generator.OneOf[byte](g, 1, 2, 2, 4, 254, 254)
	}
	return bytes
}

// loadEach runs whichever of some packs load, and returns how many did.
func loadEach(t *testing.T, packs [][]byte) int {
	t.Helper()
	var joined []byte
	for _, bytes := range packs {
		joined = append(binary.LittleEndian.AppendUint32(joined, uint32(len(bytes))), bytes...)
	}
	return strings.Count(runCTest(t, "damaged packs", write(t, t.ArtifactDir(), "packs", joined)), "1")
}

func TestADamagedPackGivesAnErrorOrElseRunsSafely(t *testing.T) {
	forEachSeed(t, *caseCount/15, func(t *testing.T, g *generator.Generator) {
		g.Extreme, g.Overflowing = false, g.Extreme
		whole := generatedPack(t, g)
		var asTheyAre, sealed [][]byte
		for range 60 {
			asTheyAre, sealed = append(asTheyAre, damaged(g, whole)), append(sealed, pack.Seal(damaged(g, whole[pack.HeaderSize:])))
		}
		if loaded := loadEach(t, asTheyAre); loaded > 0 {
			t.Errorf("%d damaged packs loaded", loaded)
		}
		if loadEach(t, sealed) == 0 {
			t.Error("none of the sealed packs loaded, so the test has run nothing")
		}
	})
}
