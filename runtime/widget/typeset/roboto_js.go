package typeset

import "wbpsm/model"

// RobotoFiles holds the files of the [RobotoTypefaces]. A web page carries only those that it needs, and adds them before it shapes.
var RobotoFiles = map[model.Label][]byte{}
