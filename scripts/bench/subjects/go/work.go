// Package subject is what scripts/bench/slowdowns plants slowdowns in.
package subject

import (
	"sync"
	"time"
)

var planted = "nothing"

var unlucky = time.Now().UnixNano()/1000%4 == 0
var calls int
var garbage []*[8]uint64
var held []byte
var locks [16]struct {
	sync.Mutex
	padding [120]byte
}

func churn(x uint64, steps int) uint64 {
	for ; steps > 0; steps-- {
		x = x*6364136223846793005 + x>>29 + 1
	}
	return x
}

// Hash takes time in proportion to size.
func Hash(x uint64, size int) uint64 {
	calls++
	switch {
	case planted == "steady", planted == "one-size" && size > 1000:
		size += size * 2 / 5
	case planted == "one-launch" && unlucky:
		size *= 3
	case planted == "pause" && calls%3000 == 0:
		size *= 2000
	case planted == "wait" && calls%3000 == 0:
		time.Sleep(3 * time.Millisecond)
	case planted == "garbage":
		garbage = nil
		for i := 0; i < 8; i++ {
			garbage = append(garbage, new([8]uint64))
		}
	case planted == "memory" && held == nil:
		held = make([]byte, 64<<20)
		for i := 0; i < len(held); i += 4096 {
			held[i] = 1
		}
	}
	return churn(x, size)
}

// Count works under the lock of one of several shards.
func Count(shard int) uint64 {
	if planted == "contention" {
		shard = 0
	}
	lock := &locks[shard%len(locks)]
	lock.Lock()
	defer lock.Unlock()
	return churn(uint64(shard), 500)
}
