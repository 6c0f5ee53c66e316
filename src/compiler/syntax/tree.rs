//! The subset of Python as a tree. What is outside the subset has no form here.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(in crate::compiler) use ruff_python_ast::{BoolOp, CmpOp, Operator, UnaryOp};

use crate::compiler::Span;

#[derive(Clone, Debug)]
pub(in crate::compiler) struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub(in crate::compiler) struct Module {
    pub about: Option<String>,
    pub items: Vec<Item>,
    pub mentions: Mentions,
}

/// What the whole file names, whether or not that line is ever reached.
#[derive(Debug, Default)]
pub(in crate::compiler) struct Mentions {
    /// The names that are read and are no function's own variables.
    pub globals: Vec<Name>,
    /// The variables of all functions, to suggest from.
    pub variables: Vec<Arc<str>>,
    pub assigned_attributes: Vec<Name>,
    pub called_attributes: Vec<Name>,
    /// Each attribute that is tested for being a string, with that string.
    pub comparisons: Vec<(Name, Name)>,
    /// Each call of `count` or `mark` with a literal name: the function, and that name.
    pub metrics: Vec<(Name, Name)>,
}

/// What may stand at the left margin.
#[derive(Debug)]
pub(in crate::compiler) enum Item {
    /// `import module`, known from then on as `alias`.
    Import {
        module: Name,
        alias: Name,
    },
    /// `from module import name`, where the name may be `*`.
    ImportFrom {
        module: Name,
        name: Name,
        alias: Name,
    },
    Constant {
        target: Expr,
        value: Expr,
    },
    /// A name for a type, such as `Element = Literal["fire", "ice"]`.
    Alias {
        name: Name,
        annotation: Annotation,
    },
    Function(Arc<Function>),
    Class(ClassDef),
}

#[derive(Debug)]
pub(in crate::compiler) struct ClassDef {
    pub name: Name,
    pub base: Option<Name>,
    pub members: Vec<MemberDef>,
}

#[derive(Debug)]
pub(in crate::compiler) enum MemberDef {
    Field { name: Name, annotation: Annotation, default: Option<Expr>, help: Option<String> },
    Constant { name: Name, value: Expr },
    Method(Arc<Function>),
}

#[derive(Clone, Debug)]
pub(in crate::compiler) enum Annotation {
    Named(Name),
    Literal(Vec<Arc<str>>),
    /// Such as `list[int]`. Only working state may have one, and its values say what it holds.
    Other(Span),
}

/// A `def` or a `lambda`.
#[derive(Debug)]
pub(in crate::compiler) struct Function {
    pub name: Name,
    pub decorator: Option<Decorator>,
    pub parameters: Vec<Parameter>,
    /// Its parameters, and then every name that it assigns.
    pub variables: Arc<[Arc<str>]>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::compiler) enum Decorator {
    Property,
    StaticMethod,
}

#[derive(Debug)]
pub(in crate::compiler) struct Parameter {
    pub name: Name,
    pub default: Option<Expr>,
    pub is_keyword_only: bool,
}

#[derive(Debug)]
pub(in crate::compiler) struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub(in crate::compiler) enum StmtKind {
    Expr(Expr),
    Assign { targets: Vec<Expr>, value: Expr },
    Augment { target: Expr, operator: Operator, value: Expr },
    If { arms: Vec<(Expr, Vec<Stmt>)>, otherwise: Vec<Stmt> },
    While { test: Expr, body: Vec<Stmt>, otherwise: Vec<Stmt> },
    For { target: Expr, source: Expr, body: Vec<Stmt>, otherwise: Vec<Stmt> },
    Assert { test: Expr, message: Option<Expr> },
    Function(Arc<Function>),
    Return(Option<Expr>),
    Break,
    Continue,
    Pass,
}

#[derive(Debug)]
pub(in crate::compiler) struct Expr {
    pub kind: Box<ExprKind>,
    pub span: Span,
}

#[derive(Debug)]
pub(in crate::compiler) enum ExprKind {
    None,
    Bool(bool),
    Whole(i32),
    Float(f64),
    Text(Arc<str>),
    /// An f-string: each value with its format, which is empty for the text between them.
    Template(Vec<(Expr, Arc<str>)>),
    Name(Name),
    Attribute(Expr, Name),
    Index(Expr, Expr),
    /// The start, stop and step.
    Slice(Expr, [Option<Expr>; 3]),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Set(Vec<Expr>),
    Dict(Vec<(Expr, Expr)>),
    /// `*items`, within a list or a tuple.
    Starred(Expr),
    Unary(UnaryOp, Expr),
    Binary(Expr, Operator, Expr),
    Logic(BoolOp, Vec<Expr>),
    Compare(Expr, Vec<(CmpOp, Expr)>),
    If {
        test: Expr,
        yes: Expr,
        no: Expr,
    },
    /// `name := value`.
    Bind(Name, Expr),
    Call {
        callee: Expr,
        positional: Vec<Expr>,
        keywords: Vec<(Name, Expr)>,
    },
    Lambda(Arc<Function>),
    Comprehension(Arc<Comprehension>),
}

#[derive(Debug)]
pub(in crate::compiler) struct Comprehension {
    pub yields: Yields,
    /// For a dict, a tuple of the key and the value.
    pub element: Expr,
    /// At least one.
    pub clauses: Vec<Clause>,
    pub variables: Arc<[Arc<str>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::compiler) enum Yields {
    List,
    Dict,
    Set,
    Generator,
}

/// `for target in source if filter`.
#[derive(Debug)]
pub(in crate::compiler) struct Clause {
    pub target: Expr,
    pub source: Expr,
    pub filters: Vec<Expr>,
}

/// Two functions are equal if they are the same one in the file.
impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name.span == other.name.span
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.span.hash(state);
    }
}
