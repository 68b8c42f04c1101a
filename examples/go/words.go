// Package words counts and joins words.
package words

import "strings"

// Count returns how many words text has.
func Count(text string) int {
	return len(strings.Fields(text))
}

// Quote puts each word in quotes, with a space after it.
func Quote(words []string) string {
	var quoted strings.Builder
	for _, word := range words {
		quoted.WriteByte('"')
		quoted.WriteString(word)
		quoted.WriteString(`" `)
	}
	return quoted.String()
}
