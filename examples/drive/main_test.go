package main

import "fmt"

func Example_preset() {
	fmt.Println(drive(nil))
	// Output:
	// 0s: entered Intro
	// 400ms: entered Visible
	// 500ms: the root's opacity is 1.00
	// 500ms: entered Outro
	// 720ms: entered Hidden
	// 1s: the root's opacity is 0.00
	// 1s: entered Intro
	// <nil>
}

func Example_file() {
	fmt.Println(drive([]string{"../main-menu/Toggle.wbpsm.json"}))
	// Output:
	// 0s: entered Off
	// 500ms: the root's opacity is 1.00
	// 500ms: entered On
	// 1s: the root's opacity is 1.00
	// 1s: entered Off
	// <nil>
}
