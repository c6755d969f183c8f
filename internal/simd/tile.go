package simd

// MaxTileRows and MaxTileColumns bound [InstructionSet.TileSize].
const (
	MaxTileRows    = 8
	MaxTileColumns = 24
)

// TileSize returns the part of a matrix product that the registers hold.
func (set InstructionSet) TileSize() (rows, columns int) {
	return [...]int{2, 4, MaxTileRows, 4}[set], [...]int{4, 12, MaxTileColumns, 12}[set]
}

// A Tile describes C += AB for one tile of C. The entry (i, k) of A is at
// i·RowStep + k·DepthStep. B is packed, row after row, and its rows are the depth.
type Tile struct {
	A, B, C            []float64
	RowStep, DepthStep int
	Stride             int // of C
}

func multiplyTile(t *Tile) {
	var p, q, r, s, w, x, y, z float64
	for at, b := 0, t.B; len(b) >= 4; at, b = at+t.DepthStep, b[4:] {
		upper, lower := t.A[at], t.A[at+t.RowStep]
		p, q, r, s = p+upper*b[0], q+upper*b[1], r+upper*b[2], s+upper*b[3]
		w, x, y, z = w+lower*b[0], x+lower*b[1], y+lower*b[2], z+lower*b[3]
	}
	c, d := t.C[:4], t.C[t.Stride:][:4]
	c[0], c[1], c[2], c[3] = c[0]+p, c[1]+q, c[2]+r, c[3]+s
	d[0], d[1], d[2], d[3] = d[0]+w, d[1]+x, d[2]+y, d[3]+z
}
