package objmgr_test

import (
	"fmt"
	"log"

	"github.com/moonlet-run/moonlet/objmgr"
)

func Example() {
	rocket := &objmgr.Behaviour{
		Start: func(self *objmgr.BaseObject) error {
			self.SetLifetime(2)
			return self.SetVelocity(10, 0)
		},
		Update: func(self *objmgr.BaseObject, _ float64) error {
			fmt.Println("at", self.Motion().X)
			return nil
		},
		OnDestroy: func(*objmgr.BaseObject) error {
			fmt.Println("bang")
			return nil
		},
	}
	objects := objmgr.New(objmgr.Options{})
	if _, err := objects.Create(rocket); err != nil {
		log.Fatal(err)
	}
	for objects.Count() > 0 {
		if err := objects.UpdateAll(1); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// at 10
	// at 20
	// bang
}

func ExampleManager_TryGetRegistration() {
	objects := objmgr.New(objmgr.Options{})
	token, _ := objects.Create(nil)
	fmt.Println("pending:", objects.TryGetRegistration(&token))
	_ = objects.UpdateAll(1.0 / 60)
	fmt.Println("committed:", objects.TryGetRegistration(&token))
	objects.Destroy(token)
	fmt.Println("queued:", objects.IsValid(token))
	_ = objects.UpdateAll(1.0 / 60)
	fmt.Println("destroyed:", objects.IsValid(token))
	// Output:
	// pending: false
	// committed: true
	// queued: true
	// destroyed: false
}

func ExampleManager_DestroyExcept() {
	objects := objmgr.New(objmgr.Options{})
	for _, name := range []string{"lift", "hero", "sword"} {
		_, _ = objects.CreateWith(nil, func(self *objmgr.BaseObject) error {
			self.SetName(name)
			return nil
		})
	}
	hero := objects.Named("hero")
	_ = hero.AttachTo(objects.Named("lift"))
	_ = objects.Named("sword").AttachTo(hero)

	_ = objects.DestroyExcept(func(o *objmgr.BaseObject) bool { return o == hero })
	for o := range objects.All() {
		fmt.Println(o.Name())
	}
	// Output:
	// hero
	// sword
}
