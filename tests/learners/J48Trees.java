import java.io.FileReader;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** For each ARFF file, prints J48's tree on one line, then the tree built without subtree raising. */
public class J48Trees {
    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            Instances data = new Instances(new FileReader(path));
            data.setClassIndex(data.numAttributes() - 1);
            for (boolean raising : new boolean[] {true, false}) {
                J48 tree = new J48();
                tree.setSubtreeRaising(raising);
                tree.buildClassifier(data);
                System.out.println(tree.prefix().replace("\n", " "));
            }
        }
    }
}
