//! Rearranges the decoder so that it needs far less memory, and gives the same scores.
//!
//! The published graph has a branch for the first token and one for the rest. Each ends by scoring every token against
//! a table of 38 MB, of which rten would keep two copies in each branch. Here the branches stop short of that, and one
//! table serves both. It stands on the left of its product, where rten uses it as it is.

use rten_onnx::onnx::{AttributeProto, AttributeType, GraphProto, NodeProto};

const SCORES: &str = "logits";

/// Gives `None` for a graph that is not shaped like Moonshine's.
pub fn share_token_table(graph: &mut GraphProto) -> Option<()> {
    let fork = graph.node.iter_mut().find(|node| node.output.iter().any(|output| output == SCORES))?;
    *fork.output.iter_mut().find(|output| *output == SCORES)? = "meanings".into();
    let branches = fork.attribute.iter_mut().filter_map(|attribute| attribute.g.as_mut());
    let packed_table = branches.map(cut_off_scoring).collect::<Option<Vec<_>>>()?.pop()?;
    graph.node.extend([
        node("DequantizeLinear", packed_table, "table"),
        transpose("meanings", [1, 2, 0], "meanings in columns"),
        node("MatMul", vec!["table".into(), "meanings in columns".into()], "scores in columns"),
        transpose("scores in columns", [2, 0, 1], SCORES),
    ]);
    Some(())
}

/// Has a branch give what it would have scored. Returns the names of the table in bytes, its scale and its zero.
fn cut_off_scoring(branch: &mut GraphProto) -> Option<Vec<String>> {
    let [meanings, table] = take_inputs_of(branch, SCORES)?;
    let [transposed, scale, zero] = take_inputs_of(branch, &table)?;
    let [bytes] = take_inputs_of(branch, &transposed)?;
    let output = branch.output.iter_mut().find(|output| output.name.as_deref() == Some(SCORES))?;
    output.name = Some(meanings);
    output.r#type = None;
    Some(vec![bytes, scale, zero])
}

/// Removes the node that makes a value.
fn take_inputs_of<const COUNT: usize>(graph: &mut GraphProto, value: &str) -> Option<[String; COUNT]> {
    let place = graph.node.iter().position(|node| node.output == [value])?;
    graph.node.remove(place).input.try_into().ok()
}

fn node(operator: &str, input: Vec<String>, output: &str) -> NodeProto {
    NodeProto { op_type: Some(operator.into()), input, output: vec![output.into()], ..NodeProto::default() }
}

fn transpose(input: &str, axes: [i64; 3], output: &str) -> NodeProto {
    let order = AttributeProto {
        name: Some("perm".into()),
        ints: axes.into(),
        r#type: Some(AttributeType::INTS),
        ..AttributeProto::default()
    };
    NodeProto { attribute: vec![order], ..node("Transpose", vec![input.into()], output) }
}
