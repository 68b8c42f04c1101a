package words

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkCount(b *testing.B) {
	text := strings.Repeat("word ", 1000)
	for i := 0; i < b.N; i++ {
		Count(text)
	}
}

func BenchmarkQuote(b *testing.B) {
	for _, count := range []int{10, 1000} {
		words := strings.Fields(strings.Repeat("word ", count))
		b.Run(fmt.Sprintf("words=%d", count), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				Quote(words)
			}
		})
	}
}
