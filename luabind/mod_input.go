package luabind

func inputModules() []module { return nil }
