//go:build !js

package typeset

import (
	"eliasnaur.com/font/roboto/robotobold"
	"eliasnaur.com/font/roboto/robotobolditalic"
	"eliasnaur.com/font/roboto/robotoitalic"
	"eliasnaur.com/font/roboto/robotolight"
	"eliasnaur.com/font/roboto/robotoregular"

	"wbpsm/model"
)

// RobotoFiles holds the file of each of the [RobotoTypefaces].
var RobotoFiles = map[model.Label][]byte{
	"Bold": robotobold.TTF, "Regular": robotoregular.TTF, "Light": robotolight.TTF,
	"Italic": robotoitalic.TTF, "Bold Italic": robotobolditalic.TTF,
}
