import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.regex.MatchResult;

/**
 * A block-world pathfinder behind Wayproof's protocol, with no dependency. Put yours in place of
 * {@code findRoute}, and run {@code wayproof adapter 'exec:java Template.java'}.
 */
public final class Template {
    private static final int[][] WAYS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    private static final int DEEPEST_DROP = 3;

    private final List<Kind> palette = new ArrayList<>();
    private final Map<Cell, Kind> blocks = new HashMap<>();

    private enum Kind { OPEN, FLOOR, OTHER }

    private record Cell(int x, int y, int z) {
        static Cell at(Json point) {
            return new Cell(point.floor(0), point.floor(1), point.floor(2));
        }

        Cell plus(int dx, int dy, int dz) {
            return new Cell(x + dx, y + dy, z + dz);
        }

        List<Double> feet() {
            return List.of(x + 0.5, (double) y, z + 0.5);
        }
    }

    private Template() {
    }

    public static void main(String[] arguments) throws IOException {
        Template adapter = new Template();
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            Json message = Json.parse(line);
            String answer = adapter.take(message);
            if (answer != null) {
                System.out.println("{\"id\": " + message.get("id").text() + ", " + answer + "}");
                System.out.flush();
            }
        }
    }

    /** Returns the members of the answer, or null for a message that needs none. */
    private String take(Json message) {
        switch (message.get("type").text()) {
            case "hello":
                return "\"version\": 1, \"name\": \"template\", \"worlds\": [\"blocks\"], "
                    + "\"offers\": [\"routes\"]";
            case "route":
                var route = findRoute(Cell.at(message.get("from")), Cell.at(message.get("to")));
                return "\"found\": " + !route.isEmpty() + ", \"points\": "
                    + route.stream().map(Cell::feet).toList();
            case "world":
                palette.clear();
                blocks.clear();
                return null;
            case "palette":
                message.get("blocks").items().forEach(block -> palette.add(kindOf(block)));
                return null;
            case "blocks":
                message.get("runs").items().forEach(this::setRun);
                return null;
            default:
                return null;
        }
    }

    /** This pathfinder keeps to plain cubes and empty space. */
    private static Kind kindOf(Json block) {
        List<Json> boxes = block.get("boxes").items();
        if (!block.get("traits").items().isEmpty() || block.get("slipperiness").number() > 0.6) {
            return Kind.OTHER;
        }
        if (boxes.isEmpty()) {
            return Kind.OPEN;
        }
        boolean isCube = boxes.get(0).get("min").items().stream().allMatch(n -> n.number() == 0)
            && boxes.get(0).get("max").items().stream().allMatch(n -> n.number() == 1);
        return isCube ? Kind.FLOOR : Kind.OTHER;
    }

    private void setRun(Json run) {
        for (int i = 0; i < run.floor(3); i++) {
            blocks.put(Cell.at(run).plus(i, 0, 0), palette.get(run.floor(4)));
        }
    }

    private boolean is(Kind kind, Cell cell) {
        return blocks.getOrDefault(cell, Kind.OPEN) == kind;
    }

    private boolean canStand(Cell feet) {
        return is(Kind.FLOOR, feet.plus(0, -1, 0)) && is(Kind.OPEN, feet)
            && is(Kind.OPEN, feet.plus(0, 1, 0));
    }

    private List<Cell> movesFrom(Cell feet) {
        List<Cell> moves = new ArrayList<>();
        for (int[] way : WAYS) {
            Cell next = feet.plus(way[0], 0, way[1]);
            if (canStand(next.plus(0, 1, 0)) && is(Kind.OPEN, feet.plus(0, 2, 0))) {
                moves.add(next.plus(0, 1, 0));
            }
            for (int drop = 0; drop <= DEEPEST_DROP && is(Kind.OPEN, next.plus(0, 1 - drop, 0));
                    drop++) {
                if (canStand(next.plus(0, -drop, 0))) {
                    moves.add(next.plus(0, -drop, 0));
                }
            }
        }
        return moves;
    }

    /** Breadth first. The route is empty if there is none. */
    private Deque<Cell> findRoute(Cell start, Cell goal) {
        Map<Cell, Cell> cameFrom = new HashMap<>();
        Deque<Cell> open = new ArrayDeque<>();
        if (canStand(start)) {
            cameFrom.put(start, null);
            open.add(start);
        }
        while (!open.isEmpty() && !cameFrom.containsKey(goal)) {
            Cell here = open.remove();
            for (Cell next : movesFrom(here)) {
                if (!cameFrom.containsKey(next)) {
                    cameFrom.put(next, here);
                    open.add(next);
                }
            }
        }
        Deque<Cell> route = new ArrayDeque<>();
        for (Cell at = goal; cameFrom.containsKey(at); at = cameFrom.get(at)) {
            route.addFirst(at);
        }
        return route;
    }

    /** Enough JSON for what Wayproof writes. Strings keep their escapes. */
    private record Json(String text, List<Json> items, Map<String, Json> members) {
        private static final String TOKEN = "\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}]|[-+.\\w]+";

        static Json parse(String line) {
            try (Scanner scanner = new Scanner(line)) {
                List<String> tokens = scanner.findAll(TOKEN).map(MatchResult::group).toList();
                return read(new ArrayDeque<>(tokens));
            }
        }

        private static Json read(Deque<String> tokens) {
            String first = tokens.remove();
            String text = first.startsWith("\"") ? first.substring(1, first.length() - 1) : first;
            Json value = new Json(text, new ArrayList<>(), new HashMap<>());
            if ("[".equals(first) || "{".equals(first)) {
                while (!"]".equals(tokens.peek()) && !"}".equals(tokens.peek())) {
                    if ("{".equals(first)) {
                        value.members.put(read(tokens).text, read(tokens));
                    } else {
                        value.items.add(read(tokens));
                    }
                }
                tokens.remove();
            }
            return value;
        }

        Json get(String key) {
            return members.get(key);
        }

        double number() {
            return Double.parseDouble(text);
        }

        int floor(int index) {
            return (int) Math.floor(items.get(index).number());
        }
    }
}
