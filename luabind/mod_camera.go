package luabind

func cameraModules() []module { return nil }
