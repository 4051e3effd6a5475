package scene

import (
	"fmt"
	"testing"
)

func TestARunningClockNeitherFillsMemoryNorPushesOutNames(t *testing.T) {
	name, setter := shape("Idle", false), sharedTypesetter()
	before := len(setter.lines)
	for frame := range 3 * mostReadings {
		shape(fmt.Sprintf("for %.2f s", float64(frame)/60), false)
	}
	if grown := len(setter.lines) + len(setter.readings) - before; grown > mostReadings || shape("Idle", false) != name {
		t.Errorf("the caches grew by %d lines, or the name was shaped again", grown)
	}
}
