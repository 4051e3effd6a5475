package timeline_test

import (
	"fmt"
	"log"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/runtime"
	"wbpsm/runtime/timeline"
)

func Example() {
	bundle, err := persist.Load("../../testdata/sailing/Opening.wbptimeline.json")
	if err != nil {
		log.Fatal(err)
	}
	target, err := timeline.Target(bundle)
	if err != nil {
		log.Fatal(err)
	}
	program, err := runtime.Compile(target, runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	player := timeline.New(bundle.Root.Document.(*model.Timeline), program)

	var pose runtime.Pose
	for frame := range 111 {
		if err := player.Play(float64(frame)); err != nil {
			log.Fatal(err)
		}
		player.Pose(&pose) // a host would draw pose.Looks here
	}
	for _, track := range player.Machine().Tracks() {
		fmt.Println(track.TrackName(), "is in", track.State())
	}
	for _, clip := range player.Clips() {
		fmt.Println(clip.AnimationName, "is at frame", clip.LocalFrame)
	}
	// Output:
	// Logo is in Shown
	// Menu is in Shown
	// Lamp is in Shining
	// Twinkle is at frame 25
	// BoatRock is at frame 50
	// LogoPulse is at frame 5
}
