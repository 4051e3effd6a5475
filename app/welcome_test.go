package app

import "testing"

func TestTheProjectsPictureLoads(t *testing.T) {
	if projectPicture() == nil {
		t.Error("the welcome page has no picture of a project")
	}
}
