package luabind

func particlesModules() []module { return nil }
