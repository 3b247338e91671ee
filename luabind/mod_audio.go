package luabind

func audioModules() []module { return nil }
