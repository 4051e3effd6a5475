package sim

import (
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Playback returns where the playback of a running machine's state is, and how long it is.
func Playback(m runtime.Machine) (position, length model.Seconds) {
	state := currentState(m)
	share, _ := m.Progress()
	if state.PlayMode == model.PlayReverse {
		share = 1 - share
	}
	length, _ = state.Length(m.Program().Widget())
	return model.Seconds(share) * length, length
}

// timeTo returns how long a machine, whose state was just entered, takes to reach a position.
func timeTo(m runtime.Machine, position model.Seconds) time.Duration {
	state := currentState(m)
	start, length := Playback(m)
	if state.PlayMode == model.PlayReverse {
		start, position = position, start
	}
	wait := (max(0, position-start) / model.Seconds(state.PlaybackRate)).Duration()
	if state.PlayMode == model.PlayLoop && position >= length && wait > 0 {
		wait-- // at its very end a loop is back at its start
	}
	return wait
}

// OnionSkin returns poses from all along the playback of a running machine's state. The machine does not move.
func OnionSkin(m runtime.Machine) (poses [][]model.Look) {
	const steps = 4
	_, length := Playback(m)
	for i := 0; length > 0 && i <= steps; i++ {
		var pose runtime.Pose
		if aside := m.Clone(); runtime.Inspector().Replay(aside, m.State()) && aside.Tick(timeTo(aside, length*model.Seconds(i)/steps)) == nil {
			aside.Pose(&pose)
			poses = append(poses, pose.Looks)
		}
	}
	return poses
}
