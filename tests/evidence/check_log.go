// Checks a log with Go's own packages. It prints each path that it wants, and reads the answer as a
// line of base64. The first line of input says what to check, and each further one does so again.
package main

import (
	"bufio"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

type request struct {
	Key    string
	Proofs []struct {
		Index  int64
		Hashes []string
	}
}

var input = bufio.NewReader(os.Stdin)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func fetch(path string) []byte {
	fmt.Println(path)
	return must(base64.StdEncoding.DecodeString(must(input.ReadString('\n'))))
}

// Go's paths have the height, and call the entries "data".
func fetchTile(tile tlog.Tile) []byte {
	return fetch(strings.NewReplacer("tile/8/data", "tile/entries", "tile/8", "tile").Replace(tile.Path()))
}

type tiles struct{}

func (tiles) Height() int                     { return 8 }
func (tiles) SaveTiles([]tlog.Tile, [][]byte) {}
func (tiles) ReadTiles(wanted []tlog.Tile) (found [][]byte, _ error) {
	for _, tile := range wanted {
		found = append(found, fetchTile(tile))
	}
	return
}

func openCheckpoint(key string) tlog.Tree {
	signed := fetch("checkpoint")
	origin, _, _ := strings.Cut(string(signed), "\n")
	verifier := must(note.NewVerifier(must(note.NewEd25519VerifierKey(origin, must(hex.DecodeString(key))))))
	lines := strings.Split(must(note.Open(signed, note.VerifierList(verifier))).Text, "\n")
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

func entryAt(index, size int64) []byte {
	tile := tlog.Tile{H: 8, L: -1, N: index / 256, W: 256}
	if tile.N == size/256 {
		tile.W = int(size % 256)
	}
	bundle := fetchTile(tile)
	for place := index % 256; ; place-- {
		end := 2 + binary.BigEndian.Uint16(bundle)
		if place == 0 {
			return bundle[2:end]
		}
		bundle = bundle[end:]
	}
}

func main() {
	var last tlog.Tree
	for line, err := input.ReadBytes('\n'); err == nil; line, err = input.ReadBytes('\n') {
		var asked request
		check(json.Unmarshal(line, &asked))
		tree := openCheckpoint(asked.Key)
		hashes := tlog.TileHashReader(tree, tiles{})
		if last.N > 0 {
			check(tlog.CheckTree(must(tlog.ProveTree(tree.N, last.N, hashes)), tree.N, tree.Hash, last.N, last.Hash))
		}
		for _, proof := range asked.Proofs {
			var ours tlog.RecordProof
			for _, hash := range proof.Hashes {
				ours = append(ours, *(*tlog.Hash)(must(hex.DecodeString(hash))))
			}
			leaf := tlog.RecordHash(entryAt(proof.Index, tree.N))
			for _, it := range []tlog.RecordProof{ours, must(tlog.ProveRecord(tree.N, proof.Index, hashes))} {
				check(tlog.CheckRecord(it, tree.N, tree.Hash, proof.Index, leaf))
			}
		}
		last = tree
		fmt.Println("accepted", tree.N)
	}
}
