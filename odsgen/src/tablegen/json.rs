//! Records as JSON, in the format of `llvm-tblgen --dump-json`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::heap::{Stuck, Val};
use super::{Record, Records, Value};
use crate::source::SourceMap;

impl Records {
    /// Writes every record as `llvm-tblgen --dump-json` does.
    pub fn write_json(&self, sources: &SourceMap, out: impl Write) -> io::Result<()> {
        let mut instances: BTreeMap<&str, Vec<&str>> =
            self.classes().map(|class| (class, Vec::new())).collect();
        let mut defs: Vec<Record> = self.defs().collect();
        defs.sort_by_key(|def| def.name());
        for def in &defs {
            def.classes().for_each(|class| instances.entry(class).or_default().push(def.name()));
        }
        let mut serializer = serde_json::Serializer::new(out);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!instanceof", &instances)?;
        map.serialize_entry("!tablegen_json_version", &1)?;
        for def in defs {
            map.serialize_entry(def.name(), &JsonRecord(def, sources))?;
        }
        Ok(map.end()?)
    }
}

struct JsonRecord<'r>(Record<'r>, &'r SourceMap);

impl Serialize for JsonRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let JsonRecord(record, sources) = *self;
        let fields = record.shape().fields.iter().zip(record.fields());
        let lenient: Vec<&str> =
            fields.filter(|(field, _)| field.lenient).map(|(_, (name, _))| name).collect();
        let place = sources
            .position(record.span())
            .map(|place| format!("{}:{}", place.path.file_name().unwrap_or_default().display(), place.line));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!anonymous", &record.is_anonymous())?;
        map.serialize_entry("!fields", &lenient)?;
        map.serialize_entry("!locs", place.as_slice())?;
        map.serialize_entry("!name", record.name())?;
        map.serialize_entry("!superclasses", &record.classes().collect::<Vec<_>>())?;
        for (name, value) in record.fields().collect::<BTreeMap<_, _>>() {
            map.serialize_entry(name, &JsonValue(value))?;
        }
        map.end()
    }
}

struct JsonValue<'r>(Value<'r>);

impl Serialize for JsonValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = self.0;
        if let Some(items) = value.as_list() {
            return serializer.collect_seq(items.map(JsonValue));
        } else if let Some(text) = value.as_text() {
            return serializer.serialize_str(text.as_str());
        } else if let Some(number) = value.as_int() {
            return serializer.serialize_i64(number);
        } else if value.is_unset() {
            return serializer.serialize_none();
        }
        let mut map = serializer.serialize_map(None)?;
        let kind = if let Some(record) = value.as_record() {
            map.serialize_entry("def", record.name())?;
            "def"
        } else if let Some(dag) = value.as_dag() {
            let args = dag.args().map(|arg| (JsonValue(arg.value), arg.name.map(|name| name.as_str())));
            map.serialize_entry("args", &args.collect::<Vec<_>>())?;
            if let Some(name) = dag.head().name {
                map.serialize_entry("name", name.as_str())?;
            }
            map.serialize_entry("operator", &JsonValue(dag.operator()))?;
            "dag"
        } else if let Val::Stuck(Stuck::Field | Stuck::FieldBit, _) = value.val {
            let text = value.to_string();
            let (field, bit) = text.trim_end_matches('}').split_once('{').unwrap_or((&text, ""));
            map.serialize_entry("var", field)?;
            match bit.parse::<u32>() {
                Ok(bit) => map.serialize_entry("index", &bit).map(|()| "varbit")?,
                Err(_) => "var",
            }
        } else {
            "complex"
        };
        map.serialize_entry("kind", kind)?;
        map.serialize_entry("printable", &format_args!("{value}"))?;
        map.end()
    }
}
