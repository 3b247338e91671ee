package input

import (
	"strconv"
	"strings"
)

// Controls lists the name of every key and button. A key is named for its place
// on a US keyboard. Every gamepad drives the same "pad:" controls.
func Controls() []string {
	names := strings.Fields(`a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9
		left right up down space enter escape tab backspace delete insert home end pageup pagedown
		lshift rshift lctrl rctrl lalt ralt lmeta rmeta capslock
		minus equal leftbracket rightbracket backslash semicolon quote backquote comma period slash
		kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kpenter kpplus kpminus kpmultiply kpdivide kpperiod
		mouse:left mouse:right mouse:middle
		pad:a pad:b pad:x pad:y pad:start pad:back pad:lb pad:rb pad:lt pad:rt pad:lstick pad:rstick
		pad:dpleft pad:dpright pad:dpup pad:dpdown
		pad:lleft pad:lright pad:lup pad:ldown pad:rleft pad:rright pad:rup pad:rdown`)
	for n := 1; n <= 12; n++ {
		names = append(names, "f"+strconv.Itoa(n))
	}
	return names
}
