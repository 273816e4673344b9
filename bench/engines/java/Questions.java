import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/**
 * "Questions TEXTS HITS" indexes each line of a file. It answers each line of its input with the
 * numbers, from 0, of the lines that BM25 ranks highest for any of its words.
 */
final class Questions {
    private static final String TEXT = "text", LINE = "line";

    public static void main(String[] args) throws IOException {
        var analyzer = new EnglishAnalyzer();
        var directory = new ByteBuffersDirectory();
        try (var writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
            int line = 0;
            for (String text : Files.readAllLines(Path.of(args[0]))) {
                var document = new Document();
                document.add(new StoredField(LINE, "" + line++));
                document.add(new TextField(TEXT, text, Field.Store.NO));
                writer.addDocument(document);
            }
        }
        var searcher = new IndexSearcher(DirectoryReader.open(directory));
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String question; (question = in.readLine()) != null; ) {
            Query query = new QueryBuilder(analyzer).createBooleanQuery(TEXT, question);
            var lines = new ArrayList<String>();
            for (ScoreDoc hit : searcher.search(query, Integer.parseInt(args[1])).scoreDocs) {
                lines.add(searcher.storedFields().document(hit.doc).get(LINE));
            }
            System.out.println(lines);
        }
    }
}
