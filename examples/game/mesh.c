/* Rectangles as triangles, which can be turned and slanted. */
#include "game.h"

/* A ring is the points of a rounded rectangle's edge, clockwise from its top left corner. */
enum { CORNER_POINTS = 9, RING_POINTS = 4 * CORNER_POINTS, MAX_RINGS = 4 };

static SDL_Vertex vertex_at(const Pen *pen, double x, double y, const double rect[4], const double piece[4], SDL_Color color) {
	const wbpsm_matrix *m = &pen->matrix;
	double across = SDL_clamp((x - rect[0]) / (rect[2] - rect[0]), 0, 1), down = SDL_clamp((y - rect[1]) / (rect[3] - rect[1]), 0, 1);
	SDL_FPoint position = {(float)(m->xx * x + m->xy * y + m->x0), (float)(m->yx * x + m->yy * y + m->y0)};
	SDL_FPoint in_texture = {(float)(piece[0] + across * (piece[2] - piece[0])), (float)(piece[1] + down * (piece[3] - piece[1]))};
	if (pen->is_premultiplied) {
		color = (SDL_Color){(Uint8)(color.r * color.a / 255), (Uint8)(color.g * color.a / 255), (Uint8)(color.b * color.a / 255), color.a};
	}
	return (SDL_Vertex){position, color, in_texture};
}

void draw_quad(const Pen *pen, const double rect[4], const double piece[4]) {
	static const int triangles[] = {0, 1, 2, 1, 3, 2};
	SDL_Vertex corners[4];
	for (int i = 0; i < 4; i++) {
		corners[i] = vertex_at(pen, rect[i % 2 * 2], rect[1 + i / 2 * 2], rect, piece, pen->color);
	}
	SDL_RenderGeometry(pen->renderer, pen->texture, corners, 4, triangles, 6);
}

static void make_ring(const Pen *pen, const wbpsm_command *shape, const double piece[4], double inset, SDL_Color color, SDL_Vertex *ring) {
	const double *rect = shape->rect, quarter_turn = 1.5707963267948966;
	inset = SDL_min(inset, SDL_min(rect[2] - rect[0], rect[3] - rect[1]) / 2);
	for (int i = 0; i < RING_POINTS; i++) {
		int corner = i / CORNER_POINTS;
		double radius = SDL_max(shape->radii[corner] - inset, 0), reach = inset + radius;
		double angle = (corner + (double)(i % CORNER_POINTS) / (CORNER_POINTS - 1)) * quarter_turn;
		double x = corner == 0 || corner == 3 ? rect[0] + reach : rect[2] - reach, y = corner < 2 ? rect[1] + reach : rect[3] - reach;
		ring[i] = vertex_at(pen, x - radius * SDL_cos(angle), y - radius * SDL_sin(angle), rect, piece, color);
	}
}

static int *add_triangle(int *indexes, int a, int b, int c) {
	indexes[0] = a, indexes[1] = b, indexes[2] = c;
	return indexes + 3;
}

/* SDL does not smooth edges, so each edge is a band, one pixel wide, that fades from one colour to the next. */
void draw_rounded(const Pen *pen, const wbpsm_command *shape, const double piece[4], SDL_Color outline) {
	const wbpsm_matrix *m = &pen->matrix;
	double half_pixel = 0.5 / SDL_max(SDL_sqrt(SDL_fabs(m->xx * m->yy - m->xy * m->yx)), 0.01), width = shape->outline_width;
	SDL_Color edge = width > 0 ? outline : pen->color, clear = {edge.r, edge.g, edge.b, 0};
	const double insets[MAX_RINGS] = {-half_pixel, half_pixel, SDL_max(width - half_pixel, half_pixel), width + half_pixel};
	const SDL_Color colors[MAX_RINGS] = {clear, edge, edge, pen->color.a > 0 ? pen->color : clear};

	SDL_Vertex points[MAX_RINGS * RING_POINTS];
	int indexes[6 * MAX_RINGS * RING_POINTS], *end = indexes, ring_count = width > 0 ? 4 : 2, innermost = (ring_count - 1) * RING_POINTS;
	for (int ring = 0; ring < ring_count; ring++) {
		make_ring(pen, shape, piece, insets[ring], colors[ring], &points[ring * RING_POINTS]);
	}
	for (int i = 0; i < innermost; i++) {
		int next = (i + 1) % RING_POINTS ? i + 1 : i + 1 - RING_POINTS;
		end = add_triangle(end, i, next, i + RING_POINTS);
		end = add_triangle(end, next, next + RING_POINTS, i + RING_POINTS);
	}
	for (int i = 2; i < RING_POINTS; i++) {
		end = add_triangle(end, innermost, innermost + i - 1, innermost + i);
	}
	SDL_RenderGeometry(pen->renderer, pen->texture, points, ring_count * RING_POINTS, indexes, (int)(end - indexes));
}
