package subject

import (
	"fmt"
	"sync/atomic"
	"testing"
)

var sink uint64

func BenchmarkHash(b *testing.B) {
	for _, size := range []int{500, 2000} {
		b.Run(fmt.Sprint("size=", size), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				sink = Hash(sink, size)
			}
		})
	}
}

func BenchmarkCount(b *testing.B) {
	var threads int32
	b.RunParallel(func(pb *testing.PB) {
		for shard := int(atomic.AddInt32(&threads, 1)); pb.Next(); {
			Count(shard)
		}
	})
}
